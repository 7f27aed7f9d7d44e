// A run's skills, in two parts: what many runs share, stored once, and the points from its own work.
import { z } from "zod";
import type { RunSkill } from "@/generated/prisma/client";
import { sha256 } from "@/lib/infra/secrets";
import type { Signal } from "@/lib/router/types";
import { BriefedSkill, Reason } from "../briefs/schemas";

type Skill = z.infer<typeof BriefedSkill>;

/** These signals' details quote the work. Where that is not shown, they read as this. */
export const WITHOUT_WORK: Partial<Record<Signal, string>> = {
  path: "A changed file matched one of its path patterns",
  tag: "One of its tags was in the intent",
  text: "Its own words fit the work",
};

/** The order of a stored skill's reasons. Runs that exist depend on it, so only add to it. */
const PLACE: Record<Signal, number> = {
  technology: 0,
  path: 1,
  category: 2,
  scope: 3,
  tag: 4,
  text: 5,
};

const Points = z.partialRecord(Reason.shape.signal, z.array(z.int()));
type Points = z.infer<typeof Points>;
export const PackedPoints = z.array(Points);

/** `shared` is a row of `run_skills`, under its column names, and `key` is made from all of it. */
export function packSkill(skill: Skill, sectionHash: string) {
  const points: Points = {};
  const reasons: Skill["reasons"] = [];
  for (const reason of skill.reasons) {
    if (WITHOUT_WORK[reason.signal]) (points[reason.signal] ??= []).push(reason.points);
    else reasons.push(reason);
  }
  const shared = {
    skill_id: skill.id,
    slug: skill.slug,
    name: skill.name,
    version: skill.version,
    content_hash: skill.contentHash,
    delivery: skill.delivery,
    section_hash: sectionHash,
    reasons,
  };
  return { key: sha256(JSON.stringify(shared)).slice(0, 32), shared, points };
}

export function unpackSkill(shared: RunSkill, own: Points): Skill {
  const fromWork = Reason.shape.signal.options.flatMap((signal) =>
    (own[signal] ?? []).map((points) => ({ signal, points, detail: WITHOUT_WORK[signal] ?? "" })),
  );
  const reasons = [...BriefedSkill.shape.reasons.parse(shared.reasons), ...fromWork];
  return {
    id: shared.skillId,
    slug: shared.slug,
    name: shared.name,
    version: shared.version,
    contentHash: shared.contentHash,
    score: reasons.reduce((sum, reason) => sum + reason.points, 0),
    delivery: BriefedSkill.shape.delivery.parse(shared.delivery),
    reasons: reasons.sort((a, b) => PLACE[a.signal] - PLACE[b.signal]),
  };
}
