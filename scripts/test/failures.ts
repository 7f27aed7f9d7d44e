import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { JSONReport, JSONReportSuite } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/node";

export interface Failure {
  test: string;
  error: string;
}

const MOST_FAILURES = 5;
const MOST_CHARACTERS = 600;

const specsOf = (suite: JSONReportSuite): JSONReportSuite["specs"] => [
  ...suite.specs,
  ...(suite.suites ?? []).flatMap(specsOf),
];

export function playwrightFailures(json: string): Failure[] {
  const { suites, errors } = JSON.parse(json) as JSONReport;
  const failed = suites.flatMap(specsOf).filter(({ ok }) => !ok);
  return [
    ...errors.map(({ message = "" }) => ({ test: "Outside any test", error: message })),
    ...failed.map(({ file, line, title, tests }) => {
      const result = tests[0]?.results.at(-1);
      const { file: at = file, line: atLine = line } = result?.errorLocation ?? {};
      const error = `${path.basename(at)}:${String(atLine)} ${result?.error?.message ?? ""}`;
      return { test: `${file} › ${title}`, error };
    }),
  ];
}

export function vitestFailures(json: string): Failure[] {
  const { testResults } = JSON.parse(json) as JsonTestResults;
  return testResults.flatMap(({ name, message, assertionResults }) => {
    const file = path.relative(".", name);
    const failed = assertionResults.filter(({ status }) => status === "failed");
    return [
      ...(message ? [{ test: file, error: message }] : []),
      ...failed.map(({ fullName, failureMessages }) => ({
        test: `${file} › ${fullName}`,
        error: failureMessages?.[0] ?? "",
      })),
    ];
  });
}

/** Two lines for each of the first few, since a CI service may show only the end of its log. */
export function describeFailures(failures: Failure[]): string[] {
  const lines = failures.slice(0, MOST_FAILURES).flatMap(({ test, error }) => {
    const cause = stripVTControlCharacters(error).replace(/\s+/g, " ").trim();
    return [`✘ ${test}`, `  ${cause.slice(0, MOST_CHARACTERS)}`];
  });
  const more = failures.length - MOST_FAILURES;
  return more > 0 ? [...lines, `✘ and ${String(more)} more`] : lines;
}
