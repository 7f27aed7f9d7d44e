import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { ensureAppRole } from "@/lib/infra/database/app-role";
import { migrate } from "@/lib/infra/database/migrate";
import { sql } from "@/test/support/database";
import { newOrg } from "@/test/support/world";

const SHARING = "20261231084000_share_skills_between_runs";
const { DATABASE_URL: databaseUrl, SECRET_KEY: secretKey, APP_DATABASE_URL } = process.env;

const TEXTS = { notice: "Recalled.\n", opening: "Follow.\n", a: "# A 😀\n", b: "- B\n" };
const CANDIDATES = ["a", "b", "c"].map((x) => ({ id: `skl_${x}`, slug: x, name: `“${x}” \\ "` }));
const REASONS = {
  technology: { points: 3, detail: "The workspace uses go" },
  path: { points: 4, detail: "A changed file matched one of its path patterns" },
  category: { points: 2, detail: "Its category, data, is one of the work's" },
  scope: { points: 1, detail: "The organization's own skill" },
  tag: { points: 1, detail: "One of its tags was in the intent" },
  text: { points: 5, detail: "Its own words fit the work" },
};

function skill(position, delivery, signals) {
  const reasons = signals.split(" ").map((signal) => ({ signal, ...REASONS[signal] }));
  const score = reasons.reduce((sum, { points }) => sum + points, 0);
  return { ...CANDIDATES[position], version: 2, contentHash: "sha256:0", delivery, score, reasons };
}

const RUNS = [
  {
    skills: [
      skill(0, "full", "technology path path category scope tag text"),
      skill(1, "link", "technology scope"),
    ],
    sections: ["notice", "opening", "a", "b"],
  },
  { skills: [skill(1, "link", "technology path scope")], sections: ["opening", "b"] },
  { skills: [skill(1, "link", "technology scope")], sections: ["opening", "b"] },
  { skills: [], sections: ["notice"], already_sent: ["skl_a"] },
  { skills: [], sections: [] },
].map((run, number) => ({ id: `run_${number}`, ...run }));

const insert = (table, rows) =>
  sql(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
    JSON.stringify(rows),
  ]);

async function migrateTo(only?) {
  await migrate(databaseUrl, undefined, only);
  await ensureAppRole({ databaseUrl, secretKey, appDatabaseUrl: APP_DATABASE_URL });
}

it("opens and counts the runs that each held their own copy of a skill", async () => {
  await sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await migrateTo(readdirSync("prisma/migrations").filter((name) => name < SHARING));
  const [org_id, O, W] = ["org_old", "/orgs/old", "/orgs/old/workspaces/main"];
  await sql(`INSERT INTO organizations (id, slug, name) VALUES ('org_old', 'old', 'Old');
    INSERT INTO workspaces (id, org_id, slug, name) VALUES ('wsp_old', 'org_old', 'main', 'Main')`);
  const now = new Date();
  const texts = Object.entries({ ...TEXTS, candidates: JSON.stringify(CANDIDATES) });
  await insert(
    "run_texts",
    texts.map(([hash, text]) => ({ org_id, hash, text, used_at: now })),
  );
  const common = {
    ...{ org_id, workspace_id: "wsp_old", created_at: now, channel: "hook" },
    ...{ router_version: 1, categories: [], budget_limit: 100, budget_used: 20 },
    ...{ candidates_hash: "candidates", manifest: [[2, 3]] },
  };
  await insert(
    "runs",
    RUNS.map((run) => ({ ...common, ...run })),
  );
  const details = [["The workspace uses go", "a.go matches its path patterns", "Its own"]];
  const work = { intent: "Go", files: ["a.go"] };
  await insert("run_works", [{ org_id, run_id: "run_1", created_at: now, details, ...work }]);
  const counts = async () => [
    await sql("SELECT * FROM tally_briefs($1, '', 'z')", [org_id]),
    await sql("SELECT * FROM tally_skills($1, '', 'z', 3, 2) ORDER BY skill_id", [org_id]),
  ];
  const before = await counts();
  expect(before.map((rows) => rows.length)).toEqual([1, 3]);

  await migrateTo();
  const { owner } = await newOrg();
  await sql(`INSERT INTO memberships (org_id, user_id, role)
    SELECT 'org_old', user_id, role FROM memberships WHERE role = 'owner'`);

  expect(await counts()).toEqual(before);
  expect(await sql("SELECT FROM run_skills")).toHaveLength(2);
  const { items } = await owner.get(`${W}/runs`);
  expect(items.map(({ skills }) => skills.length)).toEqual([0, 0, 1, 1, 2]);
  for (const { id, skills, sections } of RUNS.filter(({ id }) => id !== "run_1")) {
    const replayed = await owner.get(`${O}/runs/${id}`);
    expect(replayed.skills).toEqual(skills);
    expect(replayed.text).toBe(sections.map((hash) => TEXTS[hash]).join(""));
    expect(replayed.available.items).toEqual([{ ...CANDIDATES[2], score: 3 }]);
  }
  expect(await owner.get(`${O}/runs/run_1`)).toMatchObject({
    ...work,
    skills: [{ score: 8, reasons: details[0].map((detail) => ({ detail })) }],
  });
});
