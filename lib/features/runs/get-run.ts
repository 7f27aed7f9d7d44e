import { z } from "zod";
import { orgOperation } from "@/lib/api/operation";
import { Id } from "@/lib/api/schemas";
import { Brief, NamedSkill } from "../briefs/schemas";
import { presentRecall } from "../recalls/find";
import { Recall } from "../recalls/schemas";
import { describeRuns, findRun, loadCandidates, loadTexts } from "./find";
import { PackedDetails, unpackDetail } from "./packed-details";
import { loadSkills } from "./run-skills";
import { RunFacts, RunWork, StoredRun } from "./schemas";

export const getRun = orgOperation({
  route: { method: "GET", path: "/runs/{runId}" },
  summary: "Replay a run: the brief as it was sent, byte for byte.",
  description: "The intent, the files and the matched words need `run.read_work`.",
  requires: "skill.read",
  input: z.object({ runId: Id }),
  output: Brief.extend({
    ...RunFacts.shape,
    ...RunWork.partial().shape,
    alreadySent: z
      .array(NamedSkill)
      .describe("Selected too, but left out because the hook's session had them."),
    recalls: z
      .array(Recall.extend({ skillId: z.string() }))
      .describe("Of its versions, made since."),
  }),
  async handler(scope, { runId }) {
    const run = await findRun(scope, runId);
    const facts = (await describeRuns(scope, [run]))(run, run.work !== null);
    const work = facts.workState === "shown" ? run.work : null;
    const details = PackedDetails.parse(work?.details ?? []);
    const { categories, manifest } = StoredRun.parse(run);
    const skills = (await loadSkills(scope, [run]))(run);
    const sections = [...run.opening, ...skills.map(({ sectionHash }) => sectionHash)];
    const candidates = await loadCandidates(scope, run);
    const recalls = await scope.db.recall.findMany({
      where: { OR: skills.map(({ id, version }) => ({ skillId: id, version })) },
    });

    return {
      ...facts,
      workspace: run.workspace.slug,
      intent: work?.intent,
      files: work?.files,
      text: (await loadTexts(scope, sections)).join(""),
      categories,
      skills: skills.map((skill, position) => ({
        ...skill,
        reasons: skill.reasons.map((reason, index) => ({
          ...reason,
          detail: unpackDetail(details[position]?.[index], work?.files ?? []) ?? reason.detail,
        })),
      })),
      alreadySent: candidates.filter(({ id }) => run.alreadySent.includes(id)),
      recalls: recalls.map((recall) => presentRecall(scope, recall)),
      available: {
        total: candidates.length - skills.length,
        items: manifest.flatMap(([position, score]) => {
          const candidate = candidates[position];
          return candidate ? { ...candidate, score } : [];
        }),
      },
    };
  },
});
