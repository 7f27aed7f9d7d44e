import MarkdownIt from "markdown-it";
import { expect, it } from "vitest";
import { randomNumbers } from "@/test/random";
import { codeBlocks, parsedBlocks } from "./facts/markdown";
import { parseBlocks } from "./markdown-it";

function* documents(marks, lines) {
  const random = randomNumbers(11);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const line = () => (random() < 0.6 ? "" : pick(marks) + pick(["", ...marks])) + pick(lines);
  for (let round = 0; round < 2000; round++) {
    yield Array.from({ length: 1 + Math.floor(random() * 14) }, line).join("\n");
  }
}

const MARKS = [" ", "  ", "    ", "\t", "> ", ">", "- ", "1. ", "-     ", "# "];

it("cuts out the same code blocks as the parser finds in the whole document", () => {
  const lines = ["", "", "a", "```", "```", "```sh", "````", "``` a`", "~~~", "~~~~ `b", "```  "];
  for (const body of documents(MARKS, lines)) {
    const text = `${body}\n~~~`;
    const whole = parsedBlocks(text, 2).filter(({ code }) => code !== "");
    expect(codeBlocks(`a\n${text}`, 2), JSON.stringify(text)).toEqual(whole);
  }
});

it("gives the tokens that the library gives unaided", () => {
  const plain = new MarkdownIt("commonmark").enable("table").disable(["emphasis", "entity"]);
  plain.normalizeLink = (url) => url;
  const shape = ({ type, tag, level, map, attrs, content, info, children }) => {
    return { type, tag, level, map, attrs, content, info, children: children?.map(shape) };
  };
  const lines = [
    ...[
      "",
      "a *b* &amp; c!  ",
      "`a` ``b`c`` `",
      "[a `]` b](c.md 'd') ![e [f](g)](h)",
      "[i] \\[ \\",
      "`a` ] `  ` ! ` b ` ` c` d `",
    ],
    ...["[i]: j.md", "<b>k</b> <https://l.io> <", "<!-- m", "| a | `b` |", "|-|-|", "```", "==="],
  ];
  for (const text of documents(MARKS, lines)) {
    const tokens = [];
    // Each is copied as it is handed over, when it must be whole.
    const parseInline = parseBlocks(text, (token) => tokens.push({ ...token }));
    const whole = tokens
      .filter(({ type }) => type !== "reference_definition")
      .map((one) => (one.type === "inline" ? { ...one, children: parseInline(one.content) } : one));
    expect(whole.map(shape), JSON.stringify(text)).toEqual(plain.parse(text, {}).map(shape));
  }
});
