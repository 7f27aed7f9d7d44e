import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { runTool } from "../build/command";
import { playwrightFailures, vitestFailures, type Failure } from "./failures";
import type { Program } from "./prerequisites";

export interface Step {
  run: () => Promise<void>;
  needs?: Program[];
  /** The tests that failed, once it has run. */
  failures?: () => Failure[];
}

/** Each step has its own folder, because Playwright empties the one that it is given. */
function testStep(
  name: string,
  run: (report: string) => Promise<void>,
  read: (json: string) => Failure[],
): Step {
  const report = path.resolve("test-results", process.env.NEXT_DIST_DIR ?? "", name, "report.json");
  return {
    run() {
      rmSync(report, { force: true });
      return run(report);
    },
    failures: () => (existsSync(report) ? read(readFileSync(report, "utf8")) : []),
  };
}

function vitest(project: string): Step {
  const args = ["run", `--project=${project}`, "--reporter=default", "--reporter=json"];
  const run = (report: string) => runTool("vitest", [...args, `--outputFile.json=${report}`]);
  return testStep(project, run, vitestFailures);
}

function playwright(name: string, filter: string): Step {
  const args = ["test", filter, "--reporter=list,json"];
  const run = (report: string) =>
    runTool("playwright", [...args, `--output=${path.dirname(report)}`], {
      PLAYWRIGHT_JSON_OUTPUT_FILE: report,
    });
  return testStep(name, run, playwrightFailures);
}

const SOURCE_FOLDERS = ["app", "bench", "cli", "components", "lib", "scripts", "workers"];

export const STEPS: Record<string, Step> = {
  format: { run: () => runTool("prettier", ["--check", "--log-level=warn", "."]) },
  lint: { run: () => runTool("eslint", ["--max-warnings=0", "."]) },
  types: {
    async run() {
      // Next's generated types check what pages and routes export.
      await runTool("next", ["typegen"]);
      await runTool("tsc", []);
    },
  },
  imports: { run: () => runTool("depcruise", SOURCE_FOLDERS) },
  unused: { run: () => runTool("knip", ["--no-progress"]) },
  drift: { run: () => runTool("tsx", ["scripts/db-check.ts"]) },
  unit: { ...vitest("unit"), needs: ["git"] },
  integration: {
    ...vitest("integration"),
    needs: ["postgresql", "redis-server", "git", "openssl"],
  },
  e2e: {
    ...playwright("e2e", "--grep-invert=@package|faults/"),
    needs: ["postgresql", "redis-server", "chromium"],
  },
  faults: {
    ...playwright("faults", "e2e/faults/"),
    needs: ["postgresql", "redis-server", "git"],
  },
  package: { ...playwright("package", "--grep=@package"), needs: ["chromium"] },
};
