import type { Token } from "markdown-it";

/** A piece of the body. A list item's text is a paragraph, and a table is followed by its rows. */
export interface Block {
  kind: "heading" | "paragraph" | "row" | "table" | "code";
  /** In the whole file. For fenced code, the line of the opening fence. */
  line: number;
  /** As written, without the block's own markers. Empty for a table. */
  text: string;
  /** The text outside code. */
  prose: string;
  /** The prose on one line and without its quotations, once a rule has asked for it. */
  ownWords: string | undefined;
  /** The code spans in it. */
  spans: string[];
  /** A fence's language, in lowercase. */
  language: string;
  /** A table's rows, without its header. */
  rows: number;
  /** The nearest heading above, or its own text for a heading. */
  section: string;
  isNested: boolean;
}

const MAX_SECTION = 200;

/** Gathers blocks from the parser's tokens, one token at a time. */
export class Blocks {
  readonly all: Block[] = [];
  private readonly firstLine: number;
  private section = "";
  private table: Block | undefined;

  constructor(firstLine: number) {
    this.firstLine = firstLine;
  }

  take(token: Token): void {
    const last = this.all.at(-1);
    if (token.type === "heading_open") this.add("heading", token);
    else if (token.type === "paragraph_open") this.add("paragraph", token);
    else if (token.type === "table_open") this.table = this.add("table", token);
    else if (token.type === "tr_open") {
      if (this.table && last !== this.table) this.table.rows++;
      this.add("row", token);
    } else if (token.type === "fence" || token.type === "code_block") {
      const code = this.add("code", token);
      code.text = plainSpaces(token.content);
      code.language = /^[\w+#-]*/.exec(token.info.trim())?.[0].toLowerCase() ?? "";
      // Indented code has no fence, and callers count its lines from the one after `line`.
      if (token.type === "code_block") code.line--;
    } else if (token.type === "inline" && last?.kind === "heading") {
      last.section = this.section = plainSpaces(token.content.slice(0, MAX_SECTION));
    }
  }

  private add(kind: Block["kind"], { map, level }: Token): Block {
    const block = {
      kind,
      line: this.firstLine + (map?.[0] ?? 0),
      section: this.section,
      isNested: level > 0,
      text: "",
      prose: "",
      ownWords: undefined,
      spans: [],
      language: "",
      rows: 0,
    };
    this.all.push(block);
    return block;
  }
}

/** Adds a heading's or a paragraph's text, or one cell of a row. */
export function addText(block: Block, content: string, inline: readonly Token[]): void {
  const cellBreak = block.text === "" ? "" : " | ";
  const text = plainSpaces(content);
  block.text += cellBreak + text;
  block.prose += cellBreak;
  for (const child of inline) {
    if (child.type === "code_inline") block.spans.push(child.content);
    if (child.type === "text")
      block.prose += text === content ? child.content : plainSpaces(child.content);
    else if (child.type.endsWith("break")) block.prose += "\n";
    else if (child.type === "code_inline") block.prose += "_";
  }
}

/** Text pasted from a page has no-break spaces, which would hide a phrase. */
function plainSpaces(text: string): string {
  return text.replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ");
}

/** Each line of a block, with its number in the file. */
export function linesOf({ kind, line, text }: Block): { line: number; text: string }[] {
  const first = kind === "code" ? line + 1 : line;
  return text.split("\n").map((text, index) => ({ line: first + index, text }));
}
