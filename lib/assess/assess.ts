import type { PackageFile } from "@/lib/package/fields";
import { findSkillFile, parseSkillFile, SKILL_FILE } from "@/lib/package/frontmatter";
import { contentHash } from "@/lib/package/hash";
import { DEFAULT_LIMITS, type PackageLimits } from "@/lib/package/limits";
import { compareUtf8, normaliseLineEnds } from "@/lib/package/text";
import { summarise } from "./capabilities/summary";
import { Coverage } from "./coverage";
import { display } from "./excerpt";
import { readPackage } from "./facts/read";
import { factsOf } from "./grade/facts";
import { gradeOf } from "./grade/grade";
import { outlineOf } from "./grade/markdown";
import { verdictOf } from "./grade/score";
import { lintPackage } from "./lint/lint";
import type { McpPolicy } from "./lint/mcp";
import { scanLiteral } from "./literal";
import { scanPrecise } from "./precise/scan";
import type { Profile, Report } from "./report";
import { decodedFields, textSource } from "./sources";

/** Raise it with any change that can alter a report. */
export const ENGINE_VERSION = "2.1.1";

export const BLIND_SPOTS = [
  "This is a static reading: nothing was run, and nothing was fetched.",
  "It cannot see what a skill downloads, installs or builds when it runs.",
  "It matches known wording and commands, and misses the same intent put another way.",
  "It does not read words in pictures, or encrypted and obfuscated content.",
  "It cannot tell whether the instructions are correct.",
];

const MAX_PROBLEMS = 50;

export interface AssessInput {
  files: readonly PackageFile[];
  /** What an agent could receive from outside the package. Scanned, but not hashed or graded. */
  texts?: readonly { label: string; text: string }[] | undefined;
  /** The name of the skill's folder, where it has one. Lint compares the name with it. */
  folder?: string | undefined;
}

export interface AssessOptions {
  profile?: Profile | undefined;
  limits?: Partial<PackageLimits> | undefined;
  /** A list that is given replaces its default. */
  mcp?: Partial<McpPolicy> | undefined;
}

export function assess(input: AssessInput, options: AssessOptions = {}): Report {
  const profile = options.profile ?? "precise";
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const files = input.files.toSorted((a, b) => compareUtf8(a.path, b.path));

  // SKILL.md goes first, so that neither the limits nor the bound on places can crowd it out.
  const coverage = new Coverage(limits);
  const skillFile = findSkillFile(files);
  const skillSource = skillFile && coverage.add(skillFile);
  const skill = parseSkillFile(skillSource?.readings[0] ?? "", limits);
  if (skillSource) skillSource.fields = decodedFields(skill);
  for (const file of files) if (file !== skillFile) coverage.add(file);

  const beside = (input.texts ?? [])
    .toSorted((a, b) => compareUtf8(a.label, b.label) || compareUtf8(a.text, b.text))
    .map(({ label, text }) => ({ ...textSource(label, normaliseLineEnds(text)), isBeside: true }));
  const sources = [...coverage.sources, ...beside];
  const reading = readPackage(sources, skill);
  for (const file of reading.overflowed) coverage.skip(file, "It holds too much code to follow.");
  const findings = profile === "literal" ? scanLiteral(sources) : scanPrecise(reading);

  const outline = outlineOf(skill.body, skill.bodyLine);
  const facts = factsOf(files, skill, outline);
  const faults = skillFile
    ? [skill.error ?? [], skill.warnings].flat()
    : [{ line: 1, message: `The package has no ${SKILL_FILE}.` }];
  const { unread } = coverage;
  return {
    name: display(facts.name),
    contentHash: contentHash(files),
    engineVersion: ENGINE_VERSION,
    profile,
    coverage: unread.length === 0 ? "full" : "partial",
    unread,
    problems: faults.slice(0, MAX_PROBLEMS).map(({ line, message }) => {
      return { file: skillFile?.path ?? SKILL_FILE, line, message: display(message) };
    }),
    grade: gradeOf(facts, findings),
    security: { verdict: verdictOf(findings), findings },
    ...summarise(reading, skill),
    ...lintPackage({ files, sources: coverage.sources, skill, outline }, input.folder, options.mcp),
    blindSpots: [...BLIND_SPOTS],
  };
}
