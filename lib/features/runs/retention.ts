import { z } from "zod";
import { pool } from "@/lib/infra/database/client";
import { inTenant, SYSTEM, takeTurn, type TenantUnit } from "@/lib/infra/database/unit";
import { handleJob } from "@/lib/infra/queue/job";
import { eraseOldRunsJob } from "./jobs";
import { TEXT_MEMORY_MS } from "./run-writer";

const DAY_MS = 24 * 60 * 60 * 1000;
/** A transaction for each, so that a year's backlog holds no lock for long. */
const BATCH = 2000;

export const runRetentionHandler = handleJob(eraseOldRunsJob, {
  run: ({ orgId }) => eraseOldRuns(orgId),
});

const Limited = z.object({ runRetentionDays: z.int() });

/** Runs and deliveries from before this may be gone, under today's limit or one since lifted. */
export async function erasedBefore({ db, orgId }: TenantUnit): Promise<Date | undefined> {
  const org = await db.organization.findUnique({ where: { id: orgId } });
  const changes = await db.auditEvent.findMany({ where: { orgId, action: "org.updated" } });
  const periods = [...changes, { before: org, createdAt: new Date() }];
  const times = periods.flatMap(({ before, createdAt: end }) => {
    const days = Limited.safeParse(before).data?.runRetentionDays;
    return days ? end.getTime() - days * DAY_MS : [];
  });
  return times.length > 0 ? new Date(Math.max(...times)) : undefined;
}

export async function eraseOldRunsEverywhere(): Promise<void> {
  const { rows } = await pool().query<{ id: string }>("SELECT tenants_that_erase_runs() AS id");
  for (const { id } of rows) await eraseOldRuns(id);
}

async function eraseOldRuns(orgId: string): Promise<void> {
  while (await inTenant(orgId, SYSTEM, eraseBatch));
}

/** Says whether there may be more. The setting is read each time, so raising it stops the work. */
async function eraseBatch({ db, orgId }: TenantUnit): Promise<boolean> {
  // Otherwise a batch that another worker had just erased would pass for the end of the runs.
  await takeTurn(db, `erase runs ${orgId}`);
  const org = await db.organization.findUnique({ where: { id: orgId } });
  if (!org?.runRetentionDays) return false;
  const oldest = new Date(Date.now() - org.runRetentionDays * DAY_MS);

  // Ids sort by time, so each workspace's oldest rows are at the start of an index that exists.
  for (const table of ["runs", "deliveries"]) {
    const erased = await db.$executeRawUnsafe(
      `DELETE FROM ${table} WHERE id = ANY (ARRAY(
         SELECT first.id FROM workspaces w, LATERAL (
           SELECT id, created_at FROM ${table}
           WHERE org_id = w.org_id AND workspace_id = w.id ORDER BY id LIMIT ${BATCH}
         ) first
         WHERE w.org_id = $1 AND first.created_at < $2 LIMIT ${BATCH}))`,
      orgId,
      oldest,
    );
    if (erased > 0) return true;
  }

  // No run is more than TEXT_MEMORY_MS newer than the `used_at` of its texts and skills, and those
  // before `oldest` are gone. One that a new run is marking at this moment is locked, and so is left.
  const unusedSince = new Date(oldest.getTime() - 2 * TEXT_MEMORY_MS);
  for (const [table, key] of Object.entries({ run_skills: "key", run_texts: "hash" })) {
    const erased = await db.$executeRawUnsafe(
      `DELETE FROM ${table} WHERE org_id = $1 AND ${key} = ANY (ARRAY(
         SELECT ${key} FROM ${table} WHERE org_id = $1 AND used_at < $2
         LIMIT ${BATCH} FOR UPDATE SKIP LOCKED))`,
      orgId,
      unusedSince,
    );
    if (erased > 0) return true;
  }
  return false;
}
