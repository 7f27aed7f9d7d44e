import type { Parser } from "@lezer/common";
import { TooComplex } from "./trace";

export interface Node {
  name: string;
  from: number;
  to: number;
  children: Node[];
}

export interface Tree {
  root: Node;
  comments: Node[];
  hasErrors: boolean;
}

const NO_CHILDREN: Node[] = [];

export function leaf(name: string, from: number, to: number): Node {
  return { name, from, to, children: NO_CHILDREN };
}

const DEEPEST = 200;
const PUNCTUATION = new Set([
  "(",
  ")",
  "{",
  "}",
  ";",
  "]",
  ".",
  "?.",
  "Escape",
  "InterpolationStart",
  "InterpolationEnd",
]);

/** A plain tree without punctuation, and with its comments set apart. */
export function parseTree(parser: Parser, code: string): Tree {
  const root: Node = { name: "Root", from: 0, to: code.length, children: [] };
  const comments: Node[] = [];
  const path = [root];
  let errors = 0;
  parser.parse(code).iterate({
    enter({ name, from, to, type }) {
      const node = { name, from, to, children: [] };
      if (type.isError) errors++;
      if (name.endsWith("Comment")) comments.push(node);
      else if (!PUNCTUATION.has(name)) path.at(-1)?.children.push(node);
      if (path.push(node) > DEEPEST) throw new TooComplex();
    },
    leave() {
      const node = path.pop();
      // A list that was pushed to has room for 17, which would be most of the tree's memory.
      if (node) node.children = node.children.length > 0 ? node.children.slice() : NO_CHILDREN;
    },
  });
  return { root, comments, hasErrors: errors > 0 };
}

export function childOf(node: Node | undefined, name: string): Node | undefined {
  return node?.children.find((child) => child.name === name);
}

/** The children between separators of that name. */
export function splitAt(children: readonly Node[], separator: string): Node[][] {
  const groups: Node[][] = [];
  let group: Node[] | undefined;
  for (const child of children) {
    if (child.name === separator) group = undefined;
    else if (group) group.push(child);
    else groups.push((group = [child]));
  }
  return groups;
}

/** The nodes that a pattern or a parameter list binds. */
export function namesIn(node: Node): Node[] {
  if (node.name === "VariableName" || node.name === "VariableDefinition") return [node];
  return /^Type/.test(node.name) ? [] : node.children.flatMap(namesIn);
}

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([0-3][0-7]{2})|([^]))/gi;
const LETTERS: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "" };

export function unescape(text: string): string {
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, octal?: string, letter = "") => {
    const code = Number.parseInt(byte ?? unit ?? octal ?? "", octal ? 8 : 16);
    return Number.isNaN(code)
      ? (LETTERS[String(letter)] ?? String(letter))
      : String.fromCharCode(code);
  });
}
