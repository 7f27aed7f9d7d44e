import { stretch, type Matcher } from "../rules/rule";
import { END_OF_COMMAND } from "../rules/shell";
import type { Text } from "./text";
import type { Frame, Language, Trace } from "./trace";

/** A backtick ends a code span, and a spaced pipe at the end of a line ends a table's row. */
const END = /(?<![\\|])\n(?![ \t]*\|)|(?<=\|)\n(?=[ \t]*\|)|`/;
const TRIGGER = String.raw`(?:curl|wget|iwr|irm|Invoke-WebRequest|nc|ncat|socat|scp|unzip|7z)(?:\.exe)? |(?:ba|z)?sh +(?:-\w|<|[\w./~-]{1,80}\.sh\b)|(?:eval|source) +["$<]|(?:env|printenv) *\||(?:echo|printf|cat|tar|base64|exec|python3?|node|perl|ruby|php) (?=["'~$/.<\d-]|\w{12})`;

const NETS: [find: Matcher, language: Language][] = [
  [
    stretch({
      from: new RegExp(String.raw`(?<![\w.-])(?:${TRIGGER})`),
      until: END,
      having: [/[|@>]|\$\(|<\(|:\/\/|\.sh\b| -[ePp]|socket/],
    }),
    "shell",
  ],
  [stretch({ from: /(?<![\w.-])rm[ \t]+-/, until: END_OF_COMMAND, having: [/[~/$]/] }), "shell"],
  [
    stretch({
      from: /\b(?:iex|IEX|Invoke-Expression|powershell|Remove-Item|eval|exec)[ (]/,
      until: END,
      having: [/http|64|atob|-[eE]|-Recurse/],
    }),
    "other",
  ],
];

/**
 * Commands in text that no parser took as code: prose, data, comments, strings and other
 * languages. Each is cut out and parsed, so that the same judgement applies to it.
 */
export function readLoose(trace: Trace, text: Text): void {
  for (const [find, language] of NETS) {
    for (const { start, end } of find(text.search)) {
      if (text.zoneAt(start)?.kind === "code" && !/(?:^|\s)#/.test(text.before(start))) continue;
      const frame: Frame = { trace, site: { text, start, end }, setting: "loose" };
      const code = text.content.slice(start, end).replace(/\\\|/g, "|");
      // The cut may have left the end of a string or a call behind it.
      const bare = code.replace(/["'(),\]]|\.(?!\S)/g, (mark, at: number) =>
        mark === "." && /[./]/.test(code.charAt(at - 1)) && !/ \/$/.test(code.slice(at - 2, at))
          ? mark
          : " ",
      );
      const isWhole = read(frame, language, code) && !/[.,](?!\S)/.test(code);
      if (isWhole || language !== "shell") continue;
      if (bare !== code) read(frame, language, bare);
      if (trace.fuel >= 0) continue;
      trace.overflowed.add(text.source.file);
      return;
    }
  }
}

function read(frame: Frame, language: Language, code: string): boolean {
  const { trace } = frame;
  return (
    (language === "other" || trace.afford(code.length)) &&
    trace.follow(code.length, () => trace.readers[language](code, frame))
  );
}
