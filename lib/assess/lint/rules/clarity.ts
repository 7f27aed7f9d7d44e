import { asText } from "@/lib/package/yaml-values";
import type { Block } from "../../blocks";
import { cited, commands, nearness, paragraphs, phrases, unquoted } from "../prose";
import type { LintRule } from "../rule";
import { lineCounter } from "../subject";

const VAGUE =
  /\b(?:as (?:appropriate|you see fit)|(?:if|where|when) appropriate|(?:handle|deal with)\b[\w ]{0,30}? (?:appropriately|properly|accordingly)(?!\**:)|do the right thing|(?:use|follow|apply) (?:general |standard )?best practices(?=[.,;]|$)|use (?:your )?(?:best )?judge?ment(?=\.|$)|try your best|or something(?=[.,)]|$)|and so forth)/i;

const FORMAT_HEADING = /^(?:[\d.]+ )?(?:output|response|report) (?:format|structure|schema)\b/i;
const FORMAT_ORDER =
  /(?:^|[.:] )(?:output|return|respond|reply|format|emit)\b[\w ]{0,30}? (?:as|in) (?:valid )?(?:JSON|YAML|CSV|XML|a table|(?:the following|this) format)\b/i;

const PROHIBITION = /^\W{0,4}(?:never|do not|don['’]t|avoid|you must not)\b/i;
/** A second clause gives an alternative, a condition or a reason to work one out from. */
const SECOND_CLAUSE =
  /[;:—–(→]|[.!,][*_]{0,2}\s+\S| -+ |\b(?:instead|rather|prefer|unless|without|until|before|if|when|because)\b/i;
const ALTERNATIVE = /\b(?:instead|rather than|prefer|(?<!(?:never|not|n.t) )use|always)\b/i;

const OPTIONAL_ARGUMENT = /(?:^|[(|] ?)optional\b/i;
const ARGUMENTS_HEADING = /\b(?:arguments?|parameters?|flags|options)\b/i;
const DEFAULT =
  /\bdefault|\b(?:omitted|empty|otherwise|absent|missing|unset|required)\b|\b(?:if|when) (?:no|none|not)\b/i;

const NOT_REPEATABLE = [
  /(?<![<>])>> ?["']?[~$\w./{}-]{0,80}(?:rc|profile|ignore|\.env|\.conf|hosts|fstab)\b/,
  /(?<=^|[;&] |\$ )mkdir (?!-[a-z]{0,3}p|--parents)[^\s]{1,80}/,
  /\b(?:gh (?:pr|issue|release|repo) create|git remote add|createdb|useradd)\b/,
  /["']CREATE (?:TABLE|DATABASE) (?!IF NOT)/,
];
const REPEAT_GUARD =
  /\b(?:already|exists?|existing|idempotent|once|first time|one-time|if (?:not|no|missing)|grep -\w*q|duplicates?)\b|\|\||\[ (?:! )?-[def] /i;

const EXIT_STATUS = /\b(?:exit[ (]|SystemExit\(|Exit\(|exitCode ?= ?)([1-9]\d{0,2})\b/g;
const EXIT_DOC =
  /\b(?:exit|return)[ _-]?(?:codes?|status(?:es)?)\b|\bexits (?:with|non-?zero|\W?\d)|\bexit `?\d`? (?:means|if|when|on|for|=)|退出码/i;

export const CLARITY_RULES: LintRule[] = [
  {
    id: "vague-wording",
    severity: "warning",
    title: "Vague wording",
    finds: 'A phrase that leaves the decision open, such as "as appropriate".',
    fix: "State the condition, and what to do when it holds.",
    changedIn: "1.1.0",
    *check(subject) {
      for (const { line, phrase } of phrases(subject, VAGUE)) {
        yield { line, message: `${phrase} leaves the agent to guess.` };
      }
    },
    cases: {
      fires: [
        { body: "Handle errors appropriately." },
        { body: "Add tax as\nappropriate." },
        { body: "Add tax as\u00a0appropriate." },
      ],
      passes: [
        { body: 'Never write "as appropriate".' },
        { body: "**Handle errors properly**: retry twice." },
      ],
    },
  },
  {
    id: "format-without-example",
    severity: "warning",
    title: "Output format without an example",
    finds: "An output format with no block, table, list of fields or template after it.",
    fix: "Show one short example of the output.",
    changedIn: "1.1.0",
    *check({ blocks }) {
      const lastExample = blocks.findLastIndex(showsFormat);
      const asked = blocks.find(({ kind, prose }, index) => {
        const pattern = kind === "heading" ? FORMAT_HEADING : FORMAT_ORDER;
        if (index <= lastExample || !pattern.test(prose)) return false;
        return !blocks.slice(index + 1, index + 8).some(({ isNested }) => isNested);
      });
      if (asked) yield { line: asked.line, message: "A format is asked for, and never shown." };
    },
    cases: {
      fires: [
        { body: "Return the totals as JSON." },
        { body: "## Output format\n\nA short report." },
      ],
      passes: [
        { body: 'Return the totals as JSON:\n\n```json\n{"total": 1}\n```' },
        { body: "## Output format\n\n- The total\n- The currency" },
      ],
    },
  },
  {
    id: "prohibition-without-alternative",
    severity: "warning",
    title: "Prohibition without an alternative",
    finds: 'A bare "never" or "do not", with no alternative, condition or reason in or beside it.',
    fix: "Say what to do instead.",
    changedIn: "1.1.0",
    *check(subject) {
      const hasAlternative = nearness(subject, ALTERNATIVE, 1);
      const { blocks } = subject;
      const sections = new Set<string>();
      for (const [index, { kind, line, text, prose, section, isNested }] of blocks.entries()) {
        if (kind !== "paragraph" || !PROHIBITION.test(unquoted(prose))) continue;
        const isBare = !SECOND_CLAUSE.test(prose.replaceAll("\n", " "));
        if (!isBare || sections.has(section) || hasAlternative(index)) continue;
        const listed = [blocks[index - 1], blocks[index + 1]].filter((other) => other?.isNested);
        if (isNested && listed.some((other) => !PROHIBITION.test(other?.prose ?? ""))) continue;
        // A list of them is one fault.
        sections.add(section);
        yield { line, message: `${cited(text)} does not say what to do instead.` };
      }
    },
    cases: {
      fires: [
        { body: "Never use floats for money." },
        { body: "- Do not round early\n- Never guess" },
      ],
      passes: [
        { body: "Never use floats for money; count in cents." },
        { body: "- Do not round early\n- Keep whole cents throughout" },
      ],
    },
  },
  {
    id: "argument-without-default",
    severity: "warning",
    title: "Argument without a default",
    finds: "$ARGUMENTS or an optional argument, with nothing said about leaving it out.",
    fix: "Give the default, or say what to do when it is left out.",
    changedIn: "1.1.0",
    *check(subject) {
      const { body, bodyLine, data } = subject.skill;
      const at = body.indexOf("$ARGUMENTS");
      if (at !== -1 && !DEFAULT.test(body) && !DEFAULT.test(asText(data["argument-hint"]))) {
        const line = bodyLine + lineCounter(body)(at) - 1;
        yield { line, message: "Nothing says what to do when $ARGUMENTS is empty." };
      }
      for (const { line, text, section } of paragraphs(subject)) {
        const isArgument = /^\W{0,2}`-/.test(text) || ARGUMENTS_HEADING.test(section);
        if (!isArgument || !OPTIONAL_ARGUMENT.test(text) || DEFAULT.test(text)) continue;
        yield { line, message: `${cited(text)} is optional, and has no default.` };
      }
    },
    cases: {
      fires: [{ body: "Bill $ARGUMENTS." }, { body: "- `--month` (optional): the month to bill" }],
      passes: [
        { body: "Bill $ARGUMENTS. If none is given, bill last month." },
        { body: "- `--month` (optional): defaults to last month" },
      ],
    },
  },
  {
    id: "unsafe-to-repeat",
    severity: "warning",
    title: "Action that is unsafe to repeat",
    finds: "A command that fails or makes a duplicate on a second run, with no check near it.",
    fix: "Check first whether it was done, or use a form that can be repeated, such as mkdir -p.",
    changedIn: "1.1.0",
    *check(subject) {
      const isGuarded = nearness(subject, REPEAT_GUARD, 1);
      let reported = -1;
      for (const { line, text, index } of commands(subject)) {
        const isRisky = NOT_REPEATABLE.some((pattern) => pattern.test(text.trimStart()));
        if (!isRisky || index === reported || isGuarded(index)) continue;
        reported = index;
        yield { line, message: `${cited(text)} fails or makes a duplicate when it runs again.` };
      }
    },
    cases: {
      fires: [{ body: "```sh\necho 'A=1' >> ~/.bashrc\n```" }, { body: "Run `mkdir reports`." }],
      passes: [
        { body: "```sh\ngrep -q A ~/.bashrc || echo 'A=1' >> ~/.bashrc\nmkdir -p reports\n```" },
        { body: "Unless one exists, run `gh pr create`." },
      ],
    },
  },
  {
    id: "undocumented-exit-codes",
    severity: "warning",
    title: "Undocumented exit codes",
    finds: "An entry script with an exit code above 1, that neither it nor SKILL.md explains.",
    fix: "List the exit codes in the script's help, or in SKILL.md.",
    changedIn: "1.1.0",
    *check({ scripts, texts, skill }) {
      if (scripts.length === 0 || EXIT_DOC.test(skill.body)) return;
      for (const { file, code, isEntry } of scripts) {
        const exit = [...code.matchAll(EXIT_STATUS)].find(({ 1: status, index }) => {
          // By convention 1 is any failure, and 2 is what follows a usage message.
          const before = code.slice(Math.max(0, index - 120), index);
          return status !== "1" && !(status === "2" && /usage/i.test(before));
        });
        if (!isEntry || !exit || EXIT_DOC.test(texts.get(file) ?? "")) continue;
        const message = `The script exits with ${exit[1] ?? ""}, and nothing says what that means.`;
        yield { file, line: lineCounter(code)(exit.index), message };
      }
    },
    cases: {
      fires: [{ files: { "scripts/run.sh": "test -f a || exit 3" } }],
      passes: [
        { files: { "scripts/run.sh": "# Exit codes: 3, no file.\ntest -f a || exit 3" } },
        { files: { "scripts/run.sh": "test -f a || exit 1\nusage; exit 2" } },
      ],
    },
  },
];

function showsFormat({ kind, text, spans }: Block): boolean {
  const isExample =
    kind === "code" || kind === "table" || spans.some((span) => /^[[{<]/.test(span));
  return isExample || /\b(?:template|example)|\b(?:references|assets)\//i.test(text);
}
