import type { Channel } from "@/generated/prisma/client";
import type { Agent } from "@/lib/infra/auth/callers";
import { newId } from "@/lib/infra/ids";
import { sha256 } from "@/lib/infra/secrets";
import { redactCredentials } from "@/lib/leaks/credentials";
import { ROUTER_VERSION } from "@/lib/router/rules";
import { type Section, textOf } from "@/lib/router/section";
import type { Reason } from "@/lib/router/types";
import { compose } from "../briefs/compose";
import type { Brief, WorkInput } from "../briefs/schemas";
import type { WorkspaceIndex } from "../briefs/workspace-index";
import { packDetail } from "./packed-details";
import { packSkill } from "./packed-skills";
import { type StoredText, writeRun } from "./run-writer";

interface SentBrief {
  agent: Agent;
  channel: Channel;
  workspace: WorkspaceIndex;
  work: WorkInput;
  brief: Brief;
  sections: Section[];
  alreadySent?: string[];
}

/** Points for scope and technology are the same whatever the work is, so they are no match for it. */
const isMatch = ({ signal }: Reason) => signal !== "scope" && signal !== "technology";

const storedSections = new WeakMap<Section, StoredText>();

function toStored(section: Section): StoredText {
  let stored = storedSections.get(section);
  if (!stored) {
    const read = () => textOf(section);
    storedSections.set(section, (stored = { hash: sha256(read()), read }));
  }
  return stored;
}

export async function recordRun(sent: SentBrief): Promise<string> {
  const { agent, workspace, brief } = sent;
  const id = newId("run");
  const common = { org_id: agent.org.id, created_at: new Date() };
  const sections = sent.sections.map(toStored);
  // A brief ends with a section for each of its skills, in their order.
  const opening = sections.slice(0, sections.length - brief.skills.length);
  const skills = brief.skills.map((skill, position) => {
    const section = sections[opening.length + position];
    if (!section) throw new Error(`A brief has no section for ${skill.id}.`);
    return packSkill(skill, section.hash);
  });
  const run = {
    id,
    ...common,
    workspace_id: agent.workspaceId,
    token_id: agent.actor.tokenId,
    user_id: agent.actor.userId,
    channel: sent.channel,
    router_version: ROUTER_VERSION,
    categories: brief.categories,
    budget_limit: brief.budget.limit,
    budget_used: brief.budget.used,
    opening: opening.map(({ hash }) => hash),
    skill_keys: skills.map(({ key }) => key),
    points: skills.map(({ points }) => points),
    matched:
      Boolean(sent.alreadySent?.length) ||
      brief.skills.some(({ reasons }) => reasons.some(isMatch)),
    candidates_hash: workspace.candidates.hash,
    manifest: brief.available.items.map((item) => [workspace.positions.get(item.id), item.score]),
    already_sent: sent.alreadySent,
  };
  const work =
    agent.intentRetentionDays > 0 ? { run_id: id, ...common, ...redact(sent) } : undefined;
  await writeRun(agent.org.id, { run, work, skills, texts: [...sections, workspace.candidates] });
  return id;
}

function redact({ workspace, work, brief }: SentBrief) {
  const intent = redactCredentials(work.intent);
  const listed = (work.files ?? []).join("\n");
  const redactedList = redactCredentials(listed);
  const files = redactedList === listed ? (work.files ?? []) : redactedList.split("\n");
  // A matched word may be a password, so a detail is kept only if the redacted work gives it too.
  const isChanged = intent !== work.intent || redactedList !== listed;
  const harmless = isChanged ? detailsFor(workspace, { intent, files }) : undefined;
  const details = brief.skills.map(({ reasons }) =>
    reasons.map((reason) =>
      harmless && !harmless.has(reason.detail) ? null : packDetail(reason, files),
    ),
  );
  return { intent, files, categories: work.categories, details };
}

function detailsFor({ index }: WorkspaceIndex, work: WorkInput): Set<string> {
  const { skills } = compose(index, work).brief;
  return new Set(skills.flatMap(({ reasons }) => reasons.map(({ detail }) => detail)));
}
