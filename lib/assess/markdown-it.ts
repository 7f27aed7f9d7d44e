import MarkdownIt, { type Token } from "markdown-it";

/** The library's own constructor defines each field by a call, and takes a third of a parse. */
export function token(type: string, tag: string, nesting: Token["nesting"], level: number): Token {
  const fields = {
    type,
    tag,
    nesting,
    level,
    attrs: null,
    map: null,
    children: null,
    content: "",
    markup: "",
    info: "",
    hidden: false,
  };
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- no rule calls a method
  return fields as Token;
}

/** Up to where an inline rule can start, without emphasis, entities, strikethrough and bare links. */
const PLAIN_TEXT = /[^\n\\`[\]<!]*/y;

/** It has none of those rules. Its tokens are data, with no methods. */
const parser = new MarkdownIt("commonmark").enable("table").disable(["emphasis", "entity"]);
parser.normalizeLink = (url) => url;

type Take = (token: Token) => void;

/**
 * Hands over the block tokens one by one, so that a document's are never all in memory. Returns a
 * parser for the text of `inline` ones, which has to wait for the links that are defined last.
 */
export function parseBlocks(markdown: string, take: Take): (text: string) => Token[] {
  const env = { take };
  parser.parse(markdown, env).forEach(take);
  return (text) => {
    const tokens: Token[] = [];
    // Only a whole parse joins an escaped character to the text around it.
    if (text.includes("\\")) return parser.parseInline(text, env)[0]?.children ?? tokens;
    if (BEYOND_CODE_SPANS.test(text)) parser.inline.parse(text, parser, env, tokens);
    else splitAtCodeSpans(text, tokens);
    return tokens;
  };
}

parser.block.State = class extends parser.block.State {
  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    // A rule fills a token in before it makes the next.
    const filled = this.tokens.pop();
    if (filled) (this.env.take as Take)(filled);
    const made = token(type, tag, nesting, this.level + Math.min(nesting, 0));
    this.level += nesting;
    this.tokens.push(made);
    return made;
  }
};

parser.inline.State = class extends parser.inline.State {
  override pushPending(): Token {
    const made = token("text", "", 0, this.pendingLevel);
    made.content = this.pending;
    this.pending = "";
    this.tokens.push(made);
    return made;
  }

  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    if (this.pending) this.pushPending();
    const made = token(type, tag, nesting, this.level + Math.min(nesting, 0));
    this.pendingLevel = this.level += nesting;
    this.tokens.push(made);
    return made;
  }
};

parser.inline.ruler2.enableOnly(["fragments_join"]);
parser.inline.ruler.at("text", (state, isSilent) => {
  const end = Math.min(nextMark(state.src, state.pos), state.posMax);
  if (end === state.pos) return false;
  if (!isSilent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
});

const BEYOND_CODE_SPANS = /[\n[<]|``/;

/** Most lines are text and simple code spans, and the library is slow to set up for each. */
function splitAtCodeSpans(line: string, into: Token[]): void {
  const add = (type: string, tag: string, from: number, to: number) => {
    if (from === to) return;
    const made = token(type, tag, 0, 0);
    made.content = line.slice(from, to);
    into.push(made);
  };
  let at = 0;
  for (let open = line.indexOf("`"); open !== -1; open = line.indexOf("`", at)) {
    const close = line.indexOf("`", open + 1);
    if (close === -1) break;
    add("text", "", at, open);
    const isPadded = line[open + 1] === " " && /^ +[^ ].* $/s.test(line.slice(open + 1, close));
    add("code_inline", "code", open + (isPadded ? 2 : 1), close - (isPadded ? 1 : 0));
    at = close + 1;
  }
  add("text", "", at, line.length);
}

function nextMark(text: string, from: number): number {
  PLAIN_TEXT.lastIndex = from;
  PLAIN_TEXT.test(text);
  return PLAIN_TEXT.lastIndex;
}
