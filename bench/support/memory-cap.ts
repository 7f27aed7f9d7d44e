import { existsSync, mkdtempSync, rmdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Under version 2 of Linux's control groups, and under version 1. */
const LIMIT_FILES = ["memory.max", "memory.limit_in_bytes"];

/**
 * Makes a control group inside `parent`, as a container has. A command that follows `prefix` starts
 * in it, so Node sizes its heap for the cap, and the kernel ends the process if it goes over.
 */
export function capMemory(parent: string, megabytes: number) {
  const group = mkdtempSync(path.join(parent, "guildhall-"));
  const remove = () => {
    rmdirSync(group);
  };
  const limit = LIMIT_FILES.map((name) => path.join(group, name)).find((file) => existsSync(file));
  if (!limit) {
    remove();
    throw new Error(`${parent} is not a control group that can limit memory.`);
  }
  writeFileSync(limit, String(megabytes * 2 ** 20));
  return { prefix: ["sh", "-c", 'echo $$ >"$0/cgroup.procs" && exec "$@"', group], remove };
}
