import { z } from "zod";
import type { WorkspaceScope } from "@/lib/api/gates";
import { workspaceOperation } from "@/lib/api/operation";
import { toPage } from "@/lib/api/paging";
import { Id, Page, PageInput, Time } from "@/lib/api/schemas";
import { userNames } from "../account/user-names";
import { keysOfSkill, loadSkills } from "../runs/run-skills";
import { Channel } from "./schemas";

const Filters = PageInput.extend({
  channel: Channel.optional(),
  skillId: Id.optional(),
  tokenId: Id.optional().describe("An agent token's id, or a feed's."),
});
type Filters = z.infer<typeof Filters>;

const Delivery = z.object({
  id: z.string(),
  createdAt: Time,
  channel: Channel,
  runId: z.string().optional().describe("For a brief. Without it, a skill or a file was read."),
  tokenId: z.string().optional(),
  tokenName: z.string().optional(),
  person: z.string().optional(),
  checkout: z.string().optional().describe("For a sync, the label of the checkout."),
  skills: z.array(z.object({ id: z.string(), name: z.string().optional(), version: z.int() })),
});

/** Ids sort by time after their prefix, so one cursor serves both tables. */
const orderOf = ({ id }: { id: string }) => id.slice(id.indexOf("_") + 1);

function queryFor({ orgId, workspace }: WorkspaceScope, filters: Filters, prefix: string) {
  const { channel, tokenId, cursor, limit } = filters;
  const id = cursor ? { lt: `${prefix}_${cursor}` } : undefined;
  const where = { orgId, workspaceId: workspace.id, channel, tokenId, id };
  return { where, orderBy: { id: "desc" as const }, take: limit + 1 };
}

async function findBriefs(scope: WorkspaceScope, filters: Filters) {
  const query = queryFor(scope, filters, "run");
  const { skillId } = filters;
  const skillKeys = skillId ? { hasSome: await keysOfSkill(scope, skillId) } : { isEmpty: false };
  const runs = await scope.db.run.findMany({ ...query, where: { ...query.where, skillKeys } });
  const skillsOf = await loadSkills(scope, runs);
  return runs.map((run) => ({ ...run, runId: run.id, checkoutId: null, skills: skillsOf(run) }));
}

async function findReads(scope: WorkspaceScope, filters: Filters) {
  const query = queryFor(scope, filters, "dlv");
  const where = { ...query.where, skillId: filters.skillId };
  const reads = await scope.db.delivery.findMany({ ...query, where });
  const skills = await scope.db.skill.findMany({
    where: { id: { in: reads.map(({ skillId }) => skillId) } },
    select: { id: true, name: true },
  });
  return reads.map(({ skillId: id, version, ...read }) => ({
    ...read,
    skills: [{ id, version, name: skills.find((skill) => skill.id === id)?.name }],
  }));
}

export const listDeliveries = workspaceOperation({
  route: { method: "GET", path: "/deliveries" },
  summary: "List who received which versions, and by which way, newest first.",
  description: "It has every brief that carried a skill, and every read of a skill or its files.",
  requires: "skill.read",
  input: Filters,
  output: Page(Delivery),
  async handler(scope, filters) {
    const { db, orgId, workspace } = scope;
    const rows = [...(await findBriefs(scope, filters)), ...(await findReads(scope, filters))];
    rows.sort((a, b) => (orderOf(a) < orderOf(b) ? 1 : -1));
    const { items, nextCursor } = toPage(rows, filters, orderOf);

    const among = (key: "tokenId" | "checkoutId") => ({
      orgId,
      workspaceId: workspace.id,
      id: { in: items.flatMap((item) => item[key] ?? []) },
    });
    const tokens = await db.orgToken.findMany({ where: among("tokenId") });
    const checkouts = await db.checkout.findMany({
      where: among("checkoutId"),
      select: { id: true, label: true },
    });
    const nameOf = await userNames(db, items);
    return {
      nextCursor,
      items: items.map((item) => ({
        ...item,
        tokenName: tokens.find(({ id }) => id === item.tokenId)?.name,
        person: nameOf(item),
        checkout: checkouts.find(({ id }) => id === item.checkoutId)?.label,
      })),
    };
  },
});
