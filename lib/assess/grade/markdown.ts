import { addText, Blocks, type Block } from "../blocks";
import { parseBlocks } from "../markdown-it";

export interface Outline {
  blocks: Block[];
  /** The level of each heading that is not inside a list or a quotation. */
  headingLevels: number[];
  /** The targets of links and images, as written. */
  links: string[];
  /** The text outside code blocks and code spans. */
  prose: string;
}

/** Parsing takes far more memory than the text, so an outline covers this much of it. */
export const OUTLINE_CHARACTERS = 300_000;

export function outlineOf(markdown: string, firstLine = 1): Outline {
  const blocks = new Blocks(firstLine);
  const headingLevels: number[] = [];
  const links: string[] = [];
  const prose: string[] = [];
  const texts: { block: Block; text: string }[] = [];
  const parseInline = parseBlocks(markdown.slice(0, OUTLINE_CHARACTERS), (token) => {
    blocks.take(token);
    const { type, level, tag, content } = token;
    const block = blocks.all.at(-1);
    if (type === "heading_open" && level === 0) headingLevels.push(Number(tag.slice(1)));
    else if (type === "html_block") prose.push(content);
    else if (type === "inline" && block) texts.push({ block, text: content });
  });
  for (const { block, text } of texts) {
    const inline = parseInline(text);
    addText(block, text, inline);
    for (const { type, content, attrs } of inline) {
      if (type === "text" || type === "html_inline") prose.push(content);
      const target = attrs?.find(([name]) => name === "href" || name === "src")?.[1];
      if (typeof target === "string") links.push(target);
    }
  }
  return { blocks: blocks.all, headingLevels, links, prose: prose.join(" ") };
}

/**
 * The package path that a link in the file `from` points to; one that leaves the package starts
 * with `..`. Undefined for a URL, an anchor, an absolute path or a placeholder.
 */
export function resolveLink(from: string, link: string): string | undefined {
  const [target = ""] = link.split(/[#?]/, 1);
  if (target === "" || /^(?:[a-z][\w+.-]*:|[/~])|[{<$]/i.test(target)) return undefined;
  const segments = from.split("/").slice(0, -1);
  for (const segment of percentDecoded(target).split("/")) {
    if (segment === ".." && segments.length > 0 && segments.at(-1) !== "..") segments.pop();
    else if (segment !== "." && segment !== "") segments.push(segment);
  }
  return segments.join("/");
}

function percentDecoded(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
