import { linesOf, type Block } from "../blocks";
import { display } from "../excerpt";
import { lineCounter, type Command, type Subject } from "./subject";

const SHELLS = new Set("bash sh shell zsh console terminal powershell pwsh".split(" "));

const SPAN_TO_RUN = /\b(?:run|execute|with|using):?\s`([^`]{1,500})`/i;

export function isShell({ kind, language }: Block): boolean {
  return kind === "code" && SHELLS.has(language);
}

export function paragraphs({ blocks }: Subject): Block[] {
  return blocks.filter(({ kind }) => kind === "paragraph");
}

/** Quoted words are mentioned, not meant. Line breaks stay, so that lines keep their numbers. */
export function unquoted(prose: string): string {
  if (!prose.includes('"') && !prose.includes("“")) return prose;
  return prose.replace(
    /"[^"]{0,300}"|“[^“”]{0,300}”/g,
    (quoted) => `_${quoted.replace(/[^\n]+/g, "")}`,
  );
}

/** The first match in each paragraph's own words. */
export function* phrases(subject: Subject, pattern: RegExp) {
  for (const block of paragraphs(subject)) {
    block.ownWords ??= unquoted(block.prose).replaceAll("\n", " ");
    const match = pattern.exec(block.ownWords);
    if (!match) continue;
    const line = block.line + lineCounter(unquoted(block.prose))(match.index) - 1;
    yield { line, phrase: cited(match[0]) };
  }
}

/** The lines that an agent may run: those of shell, SQL and plain blocks, and code spans after "run". */
export function commands(subject: Subject): Command[] {
  return (subject.commands ??= [...commandsIn(subject.blocks)]);
}

function* commandsIn(blocks: readonly Block[]): Generator<Command> {
  for (const [index, block] of blocks.entries()) {
    if (isShell(block) || (block.kind === "code" && ["", "sql"].includes(block.language))) {
      for (const { line, text } of linesOf(block)) {
        if (/^\s*[^\s#]/.test(text)) yield { line, text, index };
      }
    } else if (
      block.kind === "paragraph" &&
      block.text.includes("`") &&
      SPAN_TO_RUN.test(block.text)
    ) {
      const lineAt = lineCounter(block.text);
      for (const match of block.text.matchAll(new RegExp(SPAN_TO_RUN, "gi"))) {
        yield { line: block.line + lineAt(match.index) - 1, text: match[1] ?? "", index };
      }
    }
  }
}

/** Tells whether a block, its heading or a block close to it matches. Each is read once. */
export function nearness({ blocks }: Subject, pattern: RegExp, reach: number) {
  const known = new Map<Block, boolean>();
  const matches = (block: Block) => {
    const result = known.get(block) ?? pattern.test(block.text);
    known.set(block, result);
    return result;
  };
  return (index: number) =>
    pattern.test(blocks[index]?.section ?? "") ||
    blocks.slice(Math.max(0, index - reach), index + reach + 1).some(matches);
}

const WORD = /[a-z]+|[^\0-\u036f\u2000-\u2bff\ud800-\udfff]/gi;
const COMMON_WORD = /\b(?:the|and|of|to|with|for|is|use|each|when)\b/gi;

/** The wording rules know English. Their silence about other text would read as an absence. */
export function isEnglish({ blocks }: Subject): boolean {
  const count = (pattern: RegExp) => {
    let matches = 0;
    for (const { prose } of blocks) while (pattern.test(prose)) matches++;
    return matches;
  };
  return count(COMMON_WORD) * 25 >= count(WORD);
}

/** A few words of the skill's, for a message. */
export function cited(text: string): string {
  return `“${display(text.slice(0, 400).replace(/\s+/g, " ").trim(), 80)}”`;
}
