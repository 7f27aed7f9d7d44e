import { testEngine } from "@/test/services/programs";
import { generate } from "./build/generate";
import { describeFailures } from "./test/failures";
import { provide, provideOwnBrowser } from "./test/prerequisites";
import { STEPS } from "./test/steps";

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(STEPS, name));
if (unknown) {
  throw new Error(`There is no step "${unknown}". The steps are ${Object.keys(STEPS).join(", ")}.`);
}
let steps = Object.entries(STEPS).filter(([name]) => asked.length === 0 || asked.includes(name));

const needs = [...new Set(steps.flatMap(([, step]) => step.needs ?? []))];
const missing = await provide(needs);
const skips: string[] = [];
if (needs.includes("postgresql") && testEngine() === "embedded") {
  skips.push("the tests that need Postgres and Redis servers; the rest used the embedded engines");
}
if (missing.includes("git")) skips.push("the tests that need git, which is not installed");
if (missing.includes("chromium") && !(await provideOwnBrowser())) {
  skips.push("the browser tests: there is no Chromium, and Playwright could not download its own");
  steps = steps.filter(([, step]) => !step.needs?.includes("chromium"));
}

await generate();

// Every step runs, so that one run shows every fault.
const results: { name: string; passed: boolean; seconds: number }[] = [];
for (const [name, step] of steps) {
  console.log(`\n── ${name} ──`);
  const startedAt = performance.now();
  const passed = await step.run().then(
    () => true,
    (error: unknown) => {
      console.error(error instanceof Error ? error.message : error);
      return false;
    },
  );
  results.push({ name, passed, seconds: (performance.now() - startedAt) / 1000 });
}

console.log();
for (const { name, passed, seconds } of results) {
  console.log(`${passed ? "ok    " : "FAILED"}  ${name.padEnd(12)} ${seconds.toFixed(0)} s`);
}
const failures = steps.flatMap(([, step]) => step.failures?.() ?? []);
for (const line of describeFailures(failures)) console.log(line);
for (const skip of skips) console.log(`Skipped ${skip}.`);
const inCi = !["", "false", "0"].includes(process.env.CI ?? "");
const skipsFail = inCi && skips.length > 0;
if (skipsFail) console.log("In CI, a skip is a failure.");

const failed = results.filter(({ passed }) => !passed).length;
console.log(`\nSteps: ${results.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || skipsFail ? 1 : 0;
