import { expect, it } from "vitest";
import { withClient } from "@/lib/infra/database/schema-lock";
import { sql } from "@/test/support/database";
import { newOrg } from "@/test/support/world";

const RUNS = 200;

it("reads one row for each run that it adds, though the table was nearly empty when planned", async () => {
  const org = await newOrg();
  await org.agent.post("/briefs", { intent: "Change it" });
  const [{ run, work }] = await sql(
    "SELECT to_json(r) AS run, to_json(w) AS work FROM runs r JOIN run_works w ON w.run_id = r.id",
  );
  await sql("VACUUM ANALYZE runs");

  await withClient(process.env.APP_DATABASE_URL, async (client) => {
    await client.query("BEGIN");
    for (let number = 0; number < RUNS; number++) {
      const id = `run_${number}`;
      const rows = [[], [], [{ ...run, id }], [{ ...work, run_id: id }]].map((r) =>
        JSON.stringify(r),
      );
      await client.query("SELECT record_runs($1, $2, $3, $4, $5)", [org.id, ...rows]);
    }
    const { rows } = await client.query(
      `SELECT pg_stat_get_xact_tuples_returned('runs'::regclass) AS scanned,
         sum(pg_stat_get_xact_numscans(indexrelid)) AS "lookUps"
       FROM pg_index WHERE indrelid = 'runs'::regclass AND indisunique`,
    );
    expect(Number(rows[0].scanned)).toBeLessThan(RUNS);
    expect(Number(rows[0].lookUps)).toBeGreaterThanOrEqual(RUNS);
  });
});
