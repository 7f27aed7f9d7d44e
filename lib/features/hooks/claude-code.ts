import { z } from "zod";
import { agentOperation } from "@/lib/api/operation";
import { settings } from "@/lib/infra/settings";
import { storable } from "@/lib/package/text";
import { truncate } from "@/lib/package/text";
import { WorkInput } from "../briefs/schemas";
import { workBodyLimit } from "../briefs/work-limits";
import { indexForAgent } from "../briefs/workspace-index";
import { recordRun } from "../runs/record-run";
import { composeForHook } from "./compose";
import { beginPrompt, remember } from "./sessions";

const EVENT = "UserPromptSubmit";

export const claudeCodeHook = agentOperation({
  route: { method: "POST", path: "/hooks/claude-code" },
  summary: "Answer Claude Code's UserPromptSubmit hook with a brief of at most 10,000 characters.",
  description:
    "A session gets each version once, and again only after 20 more prompts. It is told when one " +
    "that it holds is recalled. Other fields in the body are ignored.",
  requires: "brief.fetch",
  readOnly: true,
  bodyLimit: workBodyLimit,
  mendsText: true,
  input: z.object({
    prompt: z.string().describe("The work. Only its first 100,000 characters are routed."),
    session_id: z.string().max(1000).optional().describe("Without it nothing is remembered."),
    hook_event_name: z.literal(EVENT, `Only the ${EVENT} hook is answered here.`).optional(),
    files: WorkInput.shape.files.describe("Changed paths. Only the first 5,000 are routed."),
  }),
  output: z.object({
    hookSpecificOutput: z.object({
      hookEventName: z.literal(EVENT),
      additionalContext: z.string(),
    }),
  }),
  async handler(agent, { prompt, session_id: sessionId, files }, hasLeft) {
    // Cut and mended, where `POST /briefs` refuses: the client would drop a refusal without a word.
    const work = {
      intent: storable(truncate(prompt, settings().LIMIT_INTENT_CHARACTERS)),
      files: files?.slice(0, settings().LIMIT_BRIEF_FILES).map(storable),
    };
    const workspace = await indexForAgent(agent);
    const session = sessionId ? await beginPrompt(agent, sessionId) : undefined;
    const { announced, ...sent } = composeForHook(workspace.index, work, session);
    await recordRun({ agent, channel: "hook", workspace, work, ...sent });
    // Last, so that a failure can only lead to a skill being sent twice, and never to none.
    // A client that timed out has gone on without this reply.
    if (session && !hasLeft?.()) await remember(agent, session, sent.brief.skills, announced);
    return {
      hookSpecificOutput: { hookEventName: EVENT, additionalContext: sent.brief.text } as const,
    };
  },
});
