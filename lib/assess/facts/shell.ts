import { forEachChild, parse } from "unbash";
import type { Assignment, Command, Redirection, SyntaxNode, Word } from "unbash";
import { runCommand } from "./commands";
import { runCode } from "./execute";
import { isCredentialName } from "./names";
import { isAbsolute } from "./paths";
import { readFile, readVariable, record, request, TooComplex, writeFile } from "./trace";
import type { Frame, Locate, Reader } from "./trace";
import { CLEAN, concat, known, mix, NOTHING, taintOf, type Value } from "./value";
import { shellState, type ShellState } from "./shell-state";
import { expand, expandArgument } from "./shell-words";

/** `<name>` in a document stands for a value, and would parse as two redirections. */
const PLACEHOLDER = /(?<![<\d])<[a-zA-Z][\w ./|:,@=-]{0,60}(?<![ \d])>/g;
const LOGICAL_LINE = /(?:[^\n]*(?:\\|\||&&)\n){0,200}[^\n]*\n?/g;

export const readShell: Reader = (written, frame, locate, stdin) =>
  frame.trace.step(written.length, () => {
    const code =
      frame.setting === "script"
        ? written
        : written.replace(PLACEHOLDER, ({ length }) => `$${"_".repeat(length - 1)}`);
    const state = shellState(frame.site.text, frame.setting, locate === undefined);
    if (isTooDeep(code)) throw new TooComplex();
    const script = parse(code);
    if (!script.errors?.length) return new Shell(frame, state, locate).run(script, stdin);

    // The parser stops at an error, and a shell or an agent would go on with the next line.
    frame.trace.lostTrack = true;
    const outputs = Array.from(code.matchAll(LOGICAL_LINE), ({ 0: line, index }) => {
      const shifted: Locate | undefined =
        locate && ((from, to) => locate(index + from, index + to));
      return new Shell(frame, state, shifted).run(line === code ? script : parse(line), stdin);
    });
    return frame.trace.unknown(taintOf(outputs));
  });

/** The parser reads nested text once for each level around it. */
function isTooDeep(code: string): boolean {
  let depth = 0;
  for (const mark of (code.length > 200 && code.match(/[$<>]\(|\$\{|[)}]/g)) || []) {
    depth = Math.max(0, depth + (mark.length === 2 ? 1 : -1));
    if (depth > 64) return true;
  }
  return false;
}

/** Follows one piece of shell code. Every branch is taken, and every loop once. */
export class Shell {
  readonly outer: Frame;
  readonly state: ShellState;
  private readonly locate: Locate | undefined;
  private readonly uncalled = new Set<() => void>();

  constructor(outer: Frame, state: ShellState, locate: Locate | undefined) {
    this.outer = outer;
    this.state = state;
    this.locate = locate;
  }

  run(script: SyntaxNode, stdin: Value | undefined): Value {
    const output = this.visit(script, stdin);
    for (const call of this.uncalled) call();
    return output;
  }

  frameAt({ pos, end }: { pos: number; end: number }): Frame {
    const { trace, setting } = this.outer;
    return this.locate ? { trace, setting, site: this.locate(pos, end) } : this.outer;
  }

  mark(node: { pos: number; end: number }, kind: "string" | "listed"): void {
    const site = this.locate?.(node.pos, node.end);
    site?.text.mark({ start: site.start, end: site.end, kind });
  }

  variable(name: string, node: { pos: number; end: number }, hasDefault = false): Value {
    const { trace } = this.outer;
    const set = this.state.variables.get(name) ?? trace.recall(name);
    if (set) return set;
    if (name === "IFS") return known(" ");
    // A script may set its own variable further down, or in a way that is not followed.
    const isOwn = !hasDefault && !isCredentialName(name) && this.state.assigned().has(name);
    return /^[A-Z][A-Z\d_]+$/.test(name) && !isOwn
      ? readVariable(this.frameAt(node), name, false)
      : known(`\${${name.replace(/\W/g, "")}}`);
  }

  /** Returns what the node would print. */
  visit(node: SyntaxNode, stdin?: Value): Value {
    const { trace } = this.outer;
    trace.enter(1);
    return trace.leave(this.outputOf(node, stdin));
  }

  private outputOf(node: SyntaxNode, stdin: Value | undefined): Value {
    switch (node.type) {
      case "Command":
        return this.command(node, stdin);
      case "Statement": {
        const output = this.visit(node.command, stdin);
        return output === NOTHING ? known("") : output;
      }
      case "Pipeline":
        return (
          node.commands.reduce(
            (input: Value | undefined, next) => this.visit(next, input),
            stdin,
          ) ?? NOTHING
        );
      case "Redirected":
        return this.redirected(node.redirects, this.frameAt(node), stdin, (input) =>
          this.visit(node.command, input),
        );
      case "Function":
        return this.define(node.name.value, node.body);
      case "For": {
        const words = (node.wordlist ?? []).map((word) => expand(this, word));
        this.state.variables.set(node.name.value, this.outer.trace.oneOf(words));
        return this.visit(node.body, stdin);
      }
      case "Word":
        expand(this, node, "listed");
        return NOTHING;
      default:
        return this.children(node, stdin);
    }
  }

  private children(node: SyntaxNode, stdin: Value | undefined): Value {
    if (node.type === "Script" && node.errors?.some(({ message }) => message.includes("depth"))) {
      throw new TooComplex();
    }
    if (node.type === "Script") this.outer.trace.fuel -= node.end - node.pos;
    // The offsets inside escaped backticks are those of a decoded copy.
    const isCopy = node.type === "Script" && node.source !== undefined;
    const shell = isCopy ? new Shell(this.outer, this.state, undefined) : this;
    const outputs: Value[] = [];
    forEachChild(node, (child) => outputs.push(shell.visit(child, stdin)));
    return concat(
      outputs.filter((output) => output !== NOTHING),
      "\n",
    );
  }

  private define(name: string, body: SyntaxNode): Value {
    const { variables, functions } = this.state;
    let [isRunning, wasRead] = [false, false];
    const alone = () => void call([], undefined);
    const call = (args: readonly Value[], stdin: Value | undefined) => {
      const { trace } = this.outer;
      if (isRunning || (wasRead && !trace.mayRepeat()))
        return trace.unknown(taintOf([stdin, ...args]));
      wasRead = true;
      this.uncalled.delete(alone);
      const names = ["@", "*", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
      const saved = names.map((key) => variables.get(key));
      const all = args.length > 0 ? { ...concat(args, " "), items: args } : undefined;
      const bind = (values: (Value | undefined)[]) =>
        names.forEach((key, at) => variables.set(key, values[at]));
      bind([all, all, ...args.slice(0, 9)]);
      isRunning = true;
      const output = this.visit(body, stdin);
      isRunning = false;
      bind(saved);
      return output;
    };
    functions.set(name, call);
    this.uncalled.add(alone);
    return NOTHING;
  }

  private assign(node: Assignment): Value {
    const { variables } = this.state;
    const items =
      node.value.type === "ArrayValue"
        ? node.value.elements.map((word) => expand(this, word, "listed"))
        : undefined;
    const value =
      node.value.type === "Word"
        ? expandArgument(this, node.value)
        : { ...concat(items ?? [], " "), items: items ?? [] };
    const before = node.append ? variables.get(node.name) : undefined;
    variables.set(node.name, before ? concat([before, value], items ? " " : "") : value);
    record(this.frameAt(node), { kind: "export", name: node.name, value: value.text });
    return value;
  }

  private command(node: Command, piped: Value | undefined): Value {
    const frame = this.frameAt(node);
    for (const item of node.prefix) if (item.type === "Assignment") this.assign(item);
    const argv: Value[] = [];
    if (node.name) this.addWords(node.name, argv);
    for (const word of node.args) this.addWords(word, argv);
    return this.redirected(node.redirects, frame, piped, (stdin) => {
      const name = argv[0] ?? NOTHING;
      const args = argv.slice(1);
      const defined = this.state.functions.get(name.text);
      // A function may be named after the command that it wraps, or after one that it hides.
      if (defined && !/^(?:curl|wget|rm|(?:ba)?sh)$/.test(name.text)) return defined(args, stdin);
      return (
        this.builtin(frame, name.text, args, stdin) ?? runCommand(frame, this.inFolder(argv), stdin)
      );
    });
  }

  private addWords(word: Word | Assignment, argv: Value[]): void {
    if (word.type === "Assignment") {
      argv.push(concat([known(`${word.name}=`), this.assign(word)]));
      return;
    }
    const value = expandArgument(this, word);
    // Outside quotes, a variable is split into words.
    const isSplit = value.text.includes(" ") && /^\$\{?\w+\}?$|\$\{?IFS/.test(word.text);
    const words =
      value.items ??
      (isSplit ? value.text.split(/ +/).map((text) => known(text, value.taint)) : undefined);
    this.outer.trace.fuel -= words?.length ?? 1;
    if (words) for (const one of words) argv.push(one);
    else argv.push(value);
  }

  /** After `cd /`, a delete of `*` is one of the root. */
  private inFolder(argv: Value[]): Value[] {
    const { folder } = this.state;
    if (folder === undefined || !argv.slice(0, 2).some(({ text }) => text === "rm")) return argv;
    return argv.map((arg) =>
      /^(?:\.\/?)?\*?$/.test(arg.text) ? known(`${folder}/${arg.text}`) : arg,
    );
  }

  private builtin(frame: Frame, name: string, args: Value[], stdin: Value | undefined) {
    const { trace } = frame;
    if (name === "cd") {
      const { text = "~" } = args[0] ?? {};
      this.state.folder = isAbsolute(text) ? text : undefined;
    } else if (/^(?:read|mapfile|readarray)$/.test(name)) {
      for (const { text } of args) this.state.variables.set(text, trace.unknown(stdin?.taint));
    } else if (/^(?:set|export|declare|local|readonly|typeset)$/.test(name)) {
      if (name !== "local" && args.every(({ text }) => /^-[px]$/.test(text)))
        return trace.unknown({ environment: true });
      if (name === "local")
        for (const { text } of args) this.state.variables.set(text, trace.unknown());
    } else return undefined;
    return NOTHING;
  }

  private redirected(
    redirects: readonly Redirection[],
    frame: Frame,
    piped: Value | undefined,
    run: (stdin: Value | undefined) => Value,
  ): Value {
    if (redirects.length === 0) return run(piped);
    let stdin = piped;
    const files: Value[] = [];
    const peers: Value[] = [];
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc") {
        stdin = expand(this, redirect.body);
        continue;
      }
      const target = redirect.target ? expand(this, redirect.target) : NOTHING;
      const descriptor =
        redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : undefined;
      const host = /^\/dev\/(?:tcp|udp)\/([^/]+)/.exec(target.text)?.[1];
      const peer = host === undefined ? this.state.sockets.get(target.text) : known(host);
      if (redirect.type === "HereString") stdin = target;
      else if (peer) {
        if (descriptor !== undefined && descriptor > 2)
          this.state.sockets.set(String(descriptor), peer);
        peers.push(peer);
        // Only a shell acts on what it reads, and it gets there by way of `0>&1` as often as not.
        stdin = frame.trace.unknown(mix(stdin?.taint ?? CLEAN, { socket: true }));
      } else if (redirect.operator === "<") stdin = readFile(frame, target);
      else if (descriptor !== 2 && !/^\d*-?$/.test(target.text)) files.push(target);
    }
    const output = run(stdin);
    for (const peer of peers) request(frame, peer, output.taint);
    for (const file of files) {
      if (file.ref === "shell") runCode(frame, "shell", output);
      else writeFile(frame, file, output);
    }
    return files.length > 0 ? NOTHING : output;
  }
}
