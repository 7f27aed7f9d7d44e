import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeFailures, playwrightFailures, vitestFailures } from "./failures";

/** The JSON report of the real tool, run on these files. */
function reportOf([tool, command], files) {
  const cwd = mkdtempSync(path.join(tmpdir(), "guildhall-failures-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(path.resolve("node_modules"), path.join(cwd, "node_modules"));
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
  const options = { cwd, encoding: "utf8", env: { PATH: process.env.PATH } };
  return spawnSync(`node_modules/.bin/${tool}`, [command, "--reporter=json"], options).stdout;
}

const testsFor = (library) => `import { expect, test } from "${library}";
  test("passes", () => {});
  test("adds", () => {
    expect(1 + 1).toBe(3);
  });`;

test("names Playwright's failed test, with the line and the cause", () => {
  const report = reportOf(["playwright", "test"], { "sum.spec.mjs": testsFor("@playwright/test") });
  expect(describeFailures(playwrightFailures(report))).toEqual([
    "✘ sum.spec.mjs › adds",
    expect.stringMatching(/^ {2}sum\.spec\.mjs:4 .* Expected: 3 Received: 2$/),
  ]);
});

test("names Vitest's failed test, and a file that did not load", () => {
  const report = reportOf(["vitest", "run"], {
    "sum.test.mjs": testsFor("vitest"),
    "broken.test.mjs": 'throw new Error("No settings.");',
  });
  const failures = vitestFailures(report).toSorted((a, b) => a.test.localeCompare(b.test));
  expect(describeFailures(failures)).toEqual([
    expect.stringMatching(/broken\.test\.mjs$/),
    "  No settings.",
    expect.stringMatching(/sum\.test\.mjs › adds$/),
    expect.stringContaining("expected 2 to be 3"),
  ]);
});

test("counts the failures after the first five", () => {
  const lines = describeFailures(Array(8).fill({ test: "adds", error: "Wrong." }));
  expect(lines.slice(10)).toEqual(["✘ and 3 more"]);
});
