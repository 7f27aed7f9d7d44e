import { expect, it } from "vitest";
import { pool } from "@/lib/infra/database/client";
import { SIGNALS } from "@/lib/router/types";
import { as } from "@/test/support/api";
import { sql } from "@/test/support/database";
import { newOrg, publish, publishedSkill } from "@/test/support/world";

const WORK = { intent: "Rework the zeppelin checkout", files: ["src/pay/zeppelin.ts"] };
const ROUTED = { tags: ["checkout"], pathPatterns: ["src/pay/**"] };
const stored = async (table, { id }) =>
  JSON.stringify(await sql(`SELECT * FROM ${table} WHERE org_id = $1`, [id]));

it("replays byte for byte after an edit, a rename and an archive", async () => {
  const { O, owner, agent } = await newOrg();
  const instructions =
    'Tabs\t, 😀, \u202Ebidi\u202C, a backslash \\u0000 and "quotes" all survive.';
  const { id } = await publishedSkill(owner, O, { ...ROUTED, instructions });
  const other = await publishedSkill(owner, O, { category: "data" });
  const brief = await agent.post("/briefs", WORK);
  expect(brief.text).toContain(instructions);

  await owner.put(`${O}/skills/${id}/draft`, {
    name: "New",
    instructions: "x".repeat(30),
    changelog: "New",
  });
  await publish(owner, O, id);
  await owner.post(`${O}/skills/${other.id}/archive`);
  expect(await owner.get(`${O}/runs/${brief.runId}`)).toMatchObject({ ...brief, ...WORK });
});

it("stores every one of many runs at once, and each text once", async () => {
  const org = await newOrg();
  await publishedSkill(org.owner, org.O, ROUTED);
  const ask = (_, n) => org.agent.post("/briefs", { ...WORK, intent: `checkout ${n}` });
  const briefs = await Promise.all(Array.from({ length: 230 }, ask));

  const first = await org.owner.get(`${org.W}/runs?limit=200`);
  const second = await org.owner.get(`${org.W}/runs?cursor=${first.nextCursor}`);
  const ids = (runs) => runs.map(({ runId }) => runId).sort();
  expect(ids([...first.items, ...second.items])).toEqual(ids(briefs));
  // The opening, the skill's section and the list of candidates.
  expect(JSON.parse(await stored("run_texts", org))).toHaveLength(3);
});

it("gives no brief whose run could not be stored, and recovers", async () => {
  const { O, owner, agent } = await newOrg();
  await publishedSkill(owner, O, ROUTED);
  await sql("ALTER TABLE runs ADD CONSTRAINT broken CHECK (false) NOT VALID");
  expect((await agent.try("POST", "/briefs", WORK)).status).toBe(500);
  await sql("ALTER TABLE runs DROP CONSTRAINT broken");
  const { runId, text } = await agent.post("/briefs", WORK);
  expect((await owner.get(`${O}/runs/${runId}`)).text).toBe(text);
});

it("names the best 50 other candidates, and lists the rest", async () => {
  const { O, owner, agent } = await newOrg();
  for (let n = 0; n < 62; n++) await publishedSkill(owner, O);
  const { runId, skills, available } = await agent.post("/briefs", {
    ...WORK,
    categories: ["process"],
  });
  const rest = await owner.get(`${O}/runs/${runId}/rest`);
  expect([skills.length, available.items.length, available.total, rest.items.length]).toEqual([
    8, 50, 54, 4,
  ]);
  expect(new Set([...skills, ...available.items, ...rest.items].map(({ id }) => id)).size).toBe(62);
});

it("shows the work to admins and to its sender alone", async () => {
  const { O, W, owner, join } = await newOrg();
  await publishedSkill(owner, O, ROUTED);
  const [sender, colleague, stranger] = [
    await join("member", "write"),
    await join("member", "read"),
    await join("member"),
  ];
  const { token } = await sender.post(`${W}/tokens`, { name: "Mine", personal: true });
  const service = as((await owner.post(`${O}/tokens`, { name: "CI" })).token);
  const { runId } = await as(token).post("/briefs", WORK);

  const sees = async (caller) =>
    JSON.stringify([
      await caller.get(`${O}/runs/${runId}`),
      await caller.get(`${W}/runs`),
    ]).includes("zeppelin");
  expect(await Promise.all([owner, sender, colleague, service].map(sees))).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect((await stranger.try("GET", `${O}/runs/${runId}`)).status).toBe(404);
});

it("erases the work after 30 days and keeps the brief", async () => {
  const org = await newOrg();
  await publishedSkill(org.owner, org.O, ROUTED);
  const [old, recent] = [
    await org.agent.post("/briefs", WORK),
    await org.agent.post("/briefs", { intent: "Other" }),
  ];
  const age = "UPDATE run_works SET created_at = now() - $2::interval WHERE run_id = $1";
  await sql(age, [old.runId, "30 days 1 minute"]);
  await sql(age, [recent.runId, "29 days"]);
  await pool().query("SELECT erase_expired()");

  expect(await org.owner.get(`${org.O}/runs/${old.runId}`)).toMatchObject({
    workState: "erased",
    text: old.text,
  });
  expect((await org.owner.get(`${org.O}/runs/${recent.runId}`)).intent).toBe("Other");
  for (const table of ["runs", "run_works", "run_skills", "run_texts"])
    expect(await stored(table, org)).not.toContain("zeppelin");
});

it("stores no work at all, and erases what it had, once the organization says so", async () => {
  const org = await newOrg();
  await org.agent.post("/briefs", WORK);
  await org.owner.patch(org.O, { intentRetentionDays: 0 });
  await org.agent.post("/briefs", WORK);
  expect(await stored("run_works", org)).toBe("[]");
});

it("redacts credentials, also where a reason would quote one", async () => {
  const org = await newOrg();
  await publishedSkill(org.owner, org.O, { tags: ["marmalade99"], workspace: "main" });
  const intent = `Sign in with password=marmalade99 and ${org.agent.token}`;
  const { runId } = await org.agent.post("/briefs", { intent });
  expect((await org.owner.get(`${org.O}/runs/${runId}`)).intent).toBe(
    "Sign in with password=[redacted] and [redacted]",
  );
  expect(await stored("run_works", org)).not.toMatch(/marmalade|guild_agt/);
});

it("replays each reason of every signal, and stores once what the runs share of a skill", async () => {
  const org = await newOrg();
  await org.owner.patch(org.W, { technologies: ["go", "postgres"] });
  const routed = { ...ROUTED, technologies: ["go", "postgres"], category: "data", matchText: true };
  const description = "Use when reworking the zeppelin checkout or its mooring ledger.";
  await publishedSkill(org.owner, org.O, { ...routed, description });
  const files = ["README.md", "src/pay/b matches its path patterns", "./src/pay/a.ts", "src/pay/0"];
  const works = [
    { intent: "Rework the zeppelin checkout and mooring ledger", files, categories: ["data"] },
    { intent: "The checkout", files: files.toReversed(), categories: ["data"] },
    { intent: "Something else", categories: ["data"] },
    { intent: "Something else", categories: [] },
  ];
  const briefs = [];
  for (const work of works) briefs.push(await org.agent.post("/briefs", work));
  expect(new Set(briefs[0].skills[0].reasons.map(({ signal }) => signal))).toEqual(
    new Set(SIGNALS),
  );

  for (const { runId, skills } of briefs) {
    expect((await org.owner.get(`${org.O}/runs/${runId}`)).skills).toEqual(skills);
  }
  // With its category's reason, and without.
  expect(JSON.parse(await stored("run_skills", org))).toHaveLength(2);
  await expect(sql("UPDATE run_skills SET version = 9")).rejects.toThrow("A run never changes");
});
