import { afterEach, expect, it, vi } from "vitest";
import { holding, sql } from "@/test/support/database";
import { runJobs } from "@/test/support/jobs";
import { newOrg, publishedSkill } from "@/test/support/world";
import { eraseOldRunsEverywhere } from "./retention";

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

afterEach(() => vi.useRealTimers());
const pass = (ms) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

async function briefedOrg() {
  const org = await newOrg();
  await org.owner.patch(org.W, { useAllSkills: true });
  const skill = await publishedSkill(org.owner, org.O, { pathPatterns: ["*.sql"] });
  const brief = () => org.agent.post("/briefs", { intent: "Change it", files: ["a.sql"] });
  const replay = ({ runId }) => org.owner.try("GET", `${org.O}/runs/${runId}`);
  const count = async (table) =>
    (await sql(`SELECT FROM ${table} WHERE org_id = $1`, [org.id])).length;
  return { ...org, skill, brief, replay, count };
}

it("keeps runs unless told otherwise, and can be told to keep them again", async () => {
  const { owner, O, brief, replay } = await briefedOrg();
  expect(await owner.get(O)).not.toHaveProperty("runRetentionDays");
  const run = await brief();
  expect(await owner.patch(O, { runRetentionDays: 1 })).toMatchObject({ runRetentionDays: 1 });
  expect(await owner.patch(O, { name: "Renamed" })).toMatchObject({ runRetentionDays: 1 });
  expect(await owner.patch(O, { runRetentionDays: null })).not.toHaveProperty("runRetentionDays");
  expect((await owner.try("PATCH", O, { runRetentionDays: 0 })).status).toBe(400);
  pass(5 * DAY);
  await runJobs();
  await eraseOldRunsEverywhere();
  expect((await replay(run)).body.text).toBe(run.text);
});

it("erases one tenant's old runs with their intents, deliveries and texts", async () => {
  const [mine, theirs] = [await briefedOrg(), await briefedOrg()];
  const [old, kept] = [await mine.brief(), await theirs.brief()];
  await sql(
    `INSERT INTO deliveries (id, org_id, workspace_id, skill_id, version, channel, created_at)
     SELECT 'dlv_' || n, org_id, workspace_id, $2, 1, 'api', created_at
     FROM runs, generate_series(1, 4500) n WHERE id = $1`,
    [old.runId, mine.skill.id],
  );
  await mine.owner.patch(mine.O, { runRetentionDays: 2 });
  pass(3 * DAY);
  await runJobs();
  expect((await mine.replay(old)).status).toBe(404);
  for (const table of ["runs", "run_works", "run_skills", "run_texts", "deliveries"]) {
    expect(await mine.count(table), table).toBe(0);
  }
  expect((await theirs.replay(kept)).body.text).toBe(kept.text);

  // This process has stored these very texts before.
  const again = await mine.brief();
  expect(again.skills).toHaveLength(1);
  expect((await mine.replay(again)).body.text).toBe(again.text);
});

it.each([
  ["while its writer remembers them", 59 * MINUTE],
  ["long after they were stored", 10 * DAY],
])("keeps the texts that a newer run used %s", async (_, gap) => {
  const { owner, O, brief, replay } = await briefedOrg();
  await owner.patch(O, { runRetentionDays: 1 });
  const older = await brief();
  pass(gap);
  const newer = await brief();
  pass(DAY - MINUTE);
  await eraseOldRunsEverywhere();
  expect((await replay(older)).status).toBe(404);
  expect((await replay(newer)).body.text).toBe(newer.text);
});

it.runIf(process.env.TEST_ENGINE === "servers")(
  "leaves a text that a run is being stored with",
  async () => {
    const { id, owner, O, brief, replay } = await briefedOrg();
    await owner.patch(O, { runRetentionDays: 1 });
    await brief();
    pass(3 * DAY);
    // The new run stops after its texts, at the check of its workspace's key.
    const lock = await holding("SELECT FROM workspaces WHERE org_id = $1 FOR UPDATE", [id]);
    const storing = brief();
    await lock.reached();
    await eraseOldRunsEverywhere();
    await lock.release();
    const run = await storing;
    expect((await replay(run)).body.text).toBe(run.text);
  },
);

it("leaves no sample of the work in the planner's statistics, where erasing cannot reach", async () => {
  const { brief } = await briefedOrg();
  await Promise.all([brief(), brief()]);
  await sql("ANALYZE run_works");
  // The view hides a table from an owner who is bound by its policies.
  await sql("ALTER TABLE run_works NO FORCE ROW LEVEL SECURITY");
  const sampled = await sql("SELECT attname FROM pg_stats WHERE tablename = 'run_works'");
  await sql("ALTER TABLE run_works FORCE ROW LEVEL SECURITY");
  expect(sampled.map(({ attname }) => attname).sort()).toEqual(["created_at", "org_id", "run_id"]);
});
