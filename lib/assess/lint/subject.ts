import type { PackageFile } from "@/lib/package/fields";
import { findSkillFile, SKILL_FILE, type ParsedSkillFile } from "@/lib/package/frontmatter";
import { asText } from "@/lib/package/yaml-values";
import type { Block } from "../blocks";
import type { Outline } from "../grade/markdown";
import type { Search } from "../search";
import { searchOf, type Source } from "../sources";
import { DEFAULT_MCP_POLICY, type McpPolicy } from "./mcp";
import { scriptsOf, type Script } from "./scripts";

/** What the assessment has already read. Lint decodes and parses nothing again. */
export interface LintInput {
  files: readonly PackageFile[];
  sources: readonly Source[];
  skill: ParsedSkillFile;
  outline: Outline;
}

/** A line that an agent may run, and the index of its block. */
export interface Command {
  line: number;
  text: string;
  index: number;
}

/** All that the lint rules look at. */
export interface Subject {
  /** The path of `SKILL.md`, in its own case. */
  file: string;
  skill: ParsedSkillFile;
  name: string;
  description: string;
  folder: string | undefined;
  /** Every file, with its text if it has any. */
  texts: ReadonlyMap<string, string | undefined>;
  /** Every file that has text. */
  searches: ReadonlyMap<string, Search>;
  blocks: Block[];
  /** Kept once a rule has asked for them. */
  commands?: Command[];
  scripts: Script[];
  mcp: McpPolicy;
}

export function subjectOf(
  { files, sources, skill, outline }: LintInput,
  folder: string | undefined,
  mcp: Partial<McpPolicy> | undefined,
): Subject {
  const read = new Map(
    sources.filter(({ embedded }) => !embedded).map((source) => [source.file, source]),
  );
  const searches = new Map<string, Search>();
  for (const { path } of files) {
    const source = read.get(path);
    if (source) searches.set(path, searchOf(source, source.readings[0] ?? ""));
  }
  const texts = new Map(files.map(({ path }) => [path, searches.get(path)?.text]));
  return {
    file: findSkillFile(files)?.path ?? SKILL_FILE,
    skill,
    name: asText(skill.data.name).trim(),
    description: asText(skill.data.description).trim(),
    folder,
    texts,
    searches,
    blocks: outline.blocks,
    scripts: scriptsOf(texts, skill.body),
    mcp: {
      blocked: mcp?.blocked ?? DEFAULT_MCP_POLICY.blocked,
      allowed: mcp?.allowed ?? DEFAULT_MCP_POLICY.allowed,
    },
  };
}

/** The line of a top-level key, or the first line when there is none. */
export function lineOfKey({ skill }: Subject, key: string): number {
  return (Object.hasOwn(skill.keyLines, key) ? skill.keyLines[key] : undefined) ?? 1;
}

/** Turns offsets into line numbers. The offsets must not decrease, so the text is read once. */
export function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}
