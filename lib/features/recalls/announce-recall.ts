import { PLATFORM_ID } from "@/lib/access/platform";
import { inTenant, SYSTEM, takeTurn, type TenantUnit } from "@/lib/infra/database/unit";
import { handleJob } from "@/lib/infra/queue/job";
import { allCustomers } from "../admin/customers";
import { isWanted } from "../holds/tell";
import { notify, publishersOf } from "../notifications/notify";
import { keysOfSkill } from "../runs/run-skills";
import { findVersion } from "../skills/find";
import { announce } from "../webhooks/announce";
import { announceRecall } from "./jobs";

async function isConcerned(unit: TenantUnit, skillId: string, version: number) {
  const { db, orgId } = unit;
  const briefed = { array_contains: [{ id: skillId, version }] };
  const select = { id: true };
  return Boolean(
    (await isWanted(unit, skillId)) ||
    ((await db.skill.findFirst({ where: { orgId, copiedSkillId: skillId }, select })) ??
      (await db.delivery.findFirst({ where: { orgId, skillId, version }, select })) ??
      (await db.checkout.findFirst({ where: { orgId, skills: briefed }, select })) ??
      (await db.run.findFirst({
        where: { orgId, skillKeys: { hasSome: await keysOfSkill(unit, skillId, version) } },
        select,
      }))),
  );
}

async function tell(unit: TenantUnit, skillId: string, version: number) {
  const { db, orgId } = unit;
  const action = "skill.recalled";
  // The organization's own audit event is the mark that it has been told.
  await takeTurn(db, `recall ${orgId} ${skillId} ${version}`);
  const told = await db.auditEvent.count({
    where: { orgId, action, objectId: skillId, after: { path: ["version"], equals: version } },
  });
  if (told > 0 || !(await isConcerned(unit, skillId, version))) return;

  const { skill, reason } = await db.recall.findFirstOrThrow({
    where: { orgId: PLATFORM_ID, skillId, version },
    include: { skill: true },
  });
  const { contentHash } = await findVersion(db, skill, version);
  unit.audit(action, { object: skill, after: { version, contentHash, reason } });
  await announce(unit, action, skill, { version, contentHash, reason });
  await notify(unit, await publishersOf(unit), {
    key: `recall ${skillId} ${version}`,
    text: `The platform recalled version ${version} of “${skill.name}”. See who received it.`,
    path: `/skills/${skillId}/versions/${version}/exposure`,
  });
}

/** Tells each organization that uses, copied or received a recalled platform version. */
export const recallHandler = handleJob(announceRecall, {
  async run({ transaction }, { skillId, version }) {
    for (const { id } of await transaction(({ db }) => allCustomers(db))) {
      await inTenant(id, SYSTEM, (unit) => tell(unit, skillId, version));
    }
  },
});
