import { orgOperation } from "@/lib/api/operation";
import { pageOf } from "@/lib/api/paging";
import { Id, Page, PageInput } from "@/lib/api/schemas";
import { NamedSkill } from "../briefs/schemas";
import { skillCursor } from "../skills/listing";
import { findRun, loadCandidates } from "./find";
import { loadSkills } from "./run-skills";
import { StoredRun } from "./schemas";

export const listRunRest = orgOperation({
  route: { method: "GET", path: "/runs/{runId}/rest" },
  summary: "List the candidates of a run that were neither selected nor in its manifest.",
  requires: "skill.read",
  input: PageInput.extend({ runId: Id }),
  output: Page(NamedSkill),
  async handler(scope, { runId, ...page }) {
    const run = await findRun(scope, runId);
    const { manifest } = StoredRun.parse(run);
    const skills = (await loadSkills(scope, [run]))(run);
    const rest = (await loadCandidates(scope, run)).filter(
      ({ id }, position) =>
        !skills.some((skill) => skill.id === id) && !manifest.some(([named]) => named === position),
    );
    return pageOf(rest, page, skillCursor);
  },
});
