import { z } from "zod";
import { workspaceOperation } from "@/lib/api/operation";
import { pageQuery, toPage } from "@/lib/api/paging";
import { Page, PageInput } from "@/lib/api/schemas";
import { Brief, BriefedSkill } from "../briefs/schemas";
import { describeRuns } from "./find";
import { loadSkills } from "./run-skills";
import { RunFacts } from "./schemas";

const RunSummary = RunFacts.extend({
  intent: z.string().optional().describe("Its first 200 characters."),
  budget: Brief.shape.budget,
  skills: z.array(BriefedSkill.omit({ reasons: true })),
});

export const listRuns = workspaceOperation({
  route: { method: "GET", path: "/runs" },
  summary: "List a workspace's runs, newest first.",
  requires: "skill.read",
  input: PageInput,
  output: Page(RunSummary),
  async handler(scope, page) {
    const { db, orgId, workspace } = scope;
    const query = pageQuery(page);
    const where = { ...query.where, orgId, workspaceId: workspace.id };
    const { items: runs, nextCursor } = toPage(await db.run.findMany({ ...query, where }), page);
    const works = await db.$queryRaw<{ id: string; intent: string }[]>`
      SELECT run_id AS id, left(intent, 200) AS intent FROM run_works
      WHERE org_id = ${orgId} AND run_id = ANY(${runs.map(({ id }) => id)}::text[])`;
    const describe = await describeRuns(scope, runs);
    const skillsOf = await loadSkills(scope, runs);

    const items = runs.map((run) => {
      const work = works.find(({ id }) => id === run.id);
      const facts = describe(run, work !== undefined);
      const intent = facts.workState === "shown" ? work?.intent : undefined;
      return { ...facts, workspace: workspace.slug, intent, skills: skillsOf(run) };
    });
    return { items, nextCursor };
  },
});
