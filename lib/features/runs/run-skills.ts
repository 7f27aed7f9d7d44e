import type { Run } from "@/generated/prisma/client";
import type { TenantUnit } from "@/lib/infra/database/unit";
import { PackedPoints, unpackSkill } from "./packed-skills";

/** Gives each of these runs' skills as they were sent, less the details that quote the work. */
export async function loadSkills({ db, orgId }: TenantUnit, runs: readonly Run[]) {
  const keys = [...new Set(runs.flatMap(({ skillKeys }) => skillKeys))];
  const rows = await db.runSkill.findMany({ where: { orgId, key: { in: keys } } });
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return (run: Run) => {
    const points = PackedPoints.parse(run.points);
    return run.skillKeys.map((key, position) => {
      const shared = byKey.get(key);
      const own = points[position];
      if (!shared || !own) throw new Error(`The skill ${key} of a run is missing.`);
      return { sectionHash: shared.sectionHash, ...unpackSkill(shared, own) };
    });
  };
}

/** A run carried the skill, or this version of it, if it has one of these keys. */
export async function keysOfSkill({ db, orgId }: TenantUnit, skillId: string, version?: number) {
  const where = { orgId, skillId, version };
  const rows = await db.runSkill.findMany({ where, select: { key: true } });
  return rows.map(({ key }) => key);
}
