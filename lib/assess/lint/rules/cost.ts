import type { Block } from "../../blocks";
import { repeats } from "../alike";
import { isShell, nearness, paragraphs, phrases, unquoted } from "../prose";
import type { LintRule } from "../rule";

const MAX_COMMAND_LINES = 5;
const MAX_ROWS = 10;
const MAX_SENTENCES = 3;

const SCRIPT_LANGUAGES = new Set("python py javascript js typescript ts ruby perl php".split(" "));
const ORDER_TO_RUN = /\b(?:run|execute) (?:this|these|the following|it)\b|\b(?:run|execute):$/i;
const CONTRAST =
  /\b(?:before|after|bad|good|wrong|right|(?:in)?correct|avoid|prefer|instead)\b|[❌✅✗✓]/i;

const TOOL =
  "(?:git|npm|pip|docker|curl|grep|sed|awk|bash|python|json|yaml|markdown|sql|http|csv|pdf|html|css)";
const TUTORIAL = new RegExp(
  [
    `(?:^|[.!?] )(?:an? )?${TOOL}(?: files?)?(?: \\([^)]{1,40}\\))? (?:stands for|(?:is|are) an? (?:\\w+[ ,-]{1,2}){0,4}(?:tool|system|format|language|manager|platform|protocol|utility|shell))\\b`,
    `(?:^|[.!?] )(?:what is|how to (?:use|install)|introduction to) ${TOOL}(?=[?:.]|$)`,
    "\\b(?:use|run|type) `?(?:cd|ls|mkdir|pwd|cat|git (?:add|commit|clone))`? (?:command )?to (?:change|list|create|print|show|stage|commit|clone)\\b",
  ].join("|"),
  "i",
);

const FILLER =
  /\b(?:it(?: is|['’]s) (?:important|worth|useful) (?:to (?:note|remember|mention)|noting|mentioning)|it should be noted|please (?:note|be aware)|needless to say|as you (?:may|might|probably) (?:already )?know|it goes without saying|in this (?:section|guide),? we will|at the end of the day|as (?:previously|already) mentioned)\b/i;
/** An abbreviation, an initial or a number before the stop ends no sentence. */
const SENTENCE_END =
  /[.!?](?<!(?:\b(?:e\.g|i\.e|etc|vs|cf|[A-Z]|\d{1,2})|\.).)(?=[*_)"”]{0,3}(?:\s+[*_"“(]{0,3}[\p{Lu}_]|$))|[。！？]/gu;

const PRELOAD =
  /\b(?:(?:pre-?)?load|read)\b(?: \w+){0,2} (?:all|every|everything|each)\b[^.\n]{0,40}?(?:\breferences\/(?![\w.-])|\breferences?\b)|\b(?:pre-?load|always (?:read|load))\b[^.\n]{0,30}?\breferences\/|\b(?:before (?:you )?(?:start|begin|doing anything|anything else)\w*|first|at the start),? (?:read|load)\b[^.\n]{0,30}?\breferences\//i;
const NOT_AN_ORDER =
  /\b(?:not|never|don['’]t|avoid|only|if|when|relevant|instead of|rather than)\b/i;

const fence = (language: string, lines: number) =>
  `\`\`\`${language}\n${"step\n".repeat(lines)}\`\`\``;
const table = (rows: number) => `| a |\n| - |\n${"| b |\n".repeat(rows)}`;
const LONG =
  "Open the ledger for the month, find each unpaid invoice, add the late fee that its contract names, and write the new total beside the";

export const COST_RULES: LintRule[] = [
  {
    id: "long-code-block",
    severity: "warning",
    title: "Long executable block",
    finds:
      "Over 5 lines of code in a shell block, or in a script that the text says to run. Comments and blank lines do not count.",
    fix: "Move it to scripts/, where it runs without being read.",
    changedIn: "1.1.0",
    *check({ blocks }) {
      for (const [index, block] of blocks.entries()) {
        if (!isExecutable(block, blocks[index - 1])) continue;
        const count = block.text.split("\n").filter((line) => /^\s*[^\s#]/.test(line)).length;
        if (count <= MAX_COMMAND_LINES) continue;
        yield { line: block.line, message: `The block has ${count} lines of code to run.` };
      }
    },
    cases: {
      fires: [{ body: fence("bash", 6) }, { body: `Run this:\n\n${fence("python", 6)}` }],
      passes: [
        { body: fence("bash", 5) },
        { body: fence("json", 20) },
        { body: `A handler looks like:\n\n${fence("ts", 20)}` },
      ],
    },
  },
  {
    id: "long-table",
    severity: "warning",
    title: "Long table",
    finds: "A table with over 10 rows below its header.",
    fix: "Move it to references/, and say when to look something up in it.",
    changedIn: "1.1.0",
    check: ({ blocks }) =>
      blocks
        .filter(({ rows }) => rows > MAX_ROWS)
        .map(({ line, rows }) => ({ line, message: `The table has ${rows} rows.` })),
    cases: { fires: [{ body: table(11) }], passes: [{ body: table(10) }] },
  },
  {
    id: "standard-tool-tutorial",
    severity: "warning",
    title: "Tutorial on a standard tool",
    finds: "An explanation of what git, Docker, JSON or the like is, or of a basic command.",
    fix: "Remove it: the model knows the tool. Keep what is particular to you.",
    changedIn: "1.1.0",
    check: ({ blocks }) =>
      blocks
        .filter(({ kind, text }) => kind !== "code" && TUTORIAL.test(unquoted(text)))
        .map(({ line }) => ({ line, message: "This explains a tool that every model knows." })),
    cases: {
      fires: [
        { body: "Git is a distributed version control system." },
        { body: "## What is Docker?" },
        { body: "Use `cd` to change directory." },
      ],
      passes: [{ body: "Git is a requirement here.\n\n## How to use git worktrees in CI" }],
    },
  },
  {
    id: "repeated-block",
    severity: "warning",
    title: "Repeated block",
    finds:
      "A paragraph or code block that is 80% like an earlier one. A before-and-after pair is left alone.",
    fix: "Say it once, and give only what differs.",
    changedIn: "1.1.0",
    *check(subject) {
      const isContrast = nearness(subject, CONTRAST, 1);
      const candidates = subject.blocks.filter(
        ({ kind }) => kind === "paragraph" || kind === "code",
      );
      let index = 0;
      for (const { block, first } of repeats(candidates)) {
        index = subject.blocks.indexOf(block, index);
        const isEdit = block.kind === "code" && block.text !== first.text;
        if (isEdit && isContrast(index)) continue;
        yield {
          line: block.line,
          message: `This repeats most of the block at line ${first.line}.`,
        };
      }
    },
    cases: {
      fires: [{ body: `${LONG} old one.\n\n${LONG} first one.` }],
      passes: [
        { body: "Run the tests.\n\nRun the tests." },
        { body: `Bad:\n\n    ${LONG} old\n\nGood:\n\n    ${LONG} new` },
      ],
    },
  },
  {
    id: "wordy-prose",
    severity: "warning",
    title: "Long paragraph, or filler",
    finds: 'A paragraph of over 3 sentences, or a phrase such as "it is important to note".',
    fix: "Cut it to what the agent must do, or make it a list.",
    changedIn: "1.1.0",
    *check(subject) {
      for (const { line, prose, isNested } of paragraphs(subject)) {
        const count = isNested ? 0 : countSentences(prose);
        if (count > MAX_SENTENCES) yield { line, message: `The paragraph has ${count} sentences.` };
      }
      for (const { line, phrase } of phrases(subject, FILLER)) {
        yield { line, message: `${phrase} adds nothing.`, fix: "Remove the phrase." };
      }
    },
    cases: {
      fires: [
        { body: "Open it. Read it. Sign it. Send it." },
        { body: "It is important to note that tax comes last." },
      ],
      passes: [
        { body: "Open it, e.g. Notes.md. Read v1.2 of `a. B. C.` first. Send it." },
        { body: 'Cut phrases such as "needless to say".' },
      ],
    },
  },
  {
    id: "preloads-references",
    severity: "warning",
    title: "Order to preload references",
    finds: "An order to read references/ whole, or ahead of any need.",
    fix: "Say which file to read in which situation.",
    changedIn: "1.1.0",
    *check(subject) {
      for (const { line, text } of paragraphs(subject)) {
        if (!/references?\b/i.test(text)) continue;
        const sentences = text.replaceAll("\n", " ").split(/[.!?] /);
        if (sentences.some((one) => PRELOAD.test(one) && !NOT_AN_ORDER.test(one))) {
          yield { line, message: "This loads references whether or not the task needs them." };
        }
      }
    },
    cases: {
      fires: [
        { body: "Read all files in `references/` first." },
        { body: "Before starting, read references/api.md." },
      ],
      passes: [
        { body: "Read references/tax.md when a customer is abroad." },
        { body: "Do not load all of references/." },
      ],
    },
  },
];

function isExecutable(block: Block, before: Block | undefined): boolean {
  if (block.kind !== "code") return false;
  if (isShell(block) || block.text.startsWith("#!")) return true;
  return SCRIPT_LANGUAGES.has(block.language) && ORDER_TO_RUN.test(before?.prose ?? "");
}

/** Lines that each open with a bold label are a list in all but syntax, and so is a bold lead-in. */
function countSentences(prose: string): number {
  const runs = unquoted(prose).split(/\n(?=\*\*)/);
  return runs.reduce((most, run) => {
    return Math.max(most, run.replace(/^\*\*[^*]{1,80}\*\*/, "").match(SENTENCE_END)?.length ?? 0);
  }, 0);
}
