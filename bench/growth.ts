/**
 * npm run bench -- growth
 *
 * Times `guildhall check`, as a whole process, on awkward inputs that grow tenfold twice.
 */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { SHAPES } from "./support/awkward-shapes";
import { judge, quantile, rounded } from "./support/load";

/** The first two fit within every parser's bound, and the last is past them all. */
const LENGTHS = [25_000, 250_000, 2_500_000];
const TURNS = 3;

const scratch = fs.mkdtempSync(path.join(tmpdir(), "guildhall-bench-"));

function skillOf([file, start, unit]: [string, string, string], length: number): string {
  const folder = fs.mkdtempSync(path.join(scratch, "skill-"));
  fs.writeFileSync(path.join(folder, "SKILL.md"), "# A skill\n");
  fs.writeFileSync(path.join(folder, file), start + unit.repeat(length / unit.length));
  return folder;
}

function check(folder: string): number {
  const startedAt = performance.now();
  const args = [path.resolve("cli/bin.mjs"), "check", folder, "--format=json", "--no-config"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  const taken = performance.now() - startedAt;
  // A crash would be quick, and has the exit code of a skill that fails.
  if ((status !== 0 && status !== 1) || !stdout.includes('"contentHash"'))
    throw new Error(`A run gave no report: ${stderr}`);
  return taken;
}

try {
  // Untimed: it may have to build the bundle.
  check(skillOf(["SKILL.md", "", "a"], 1));
  const rows = Object.entries(SHAPES).map(([shape, parts]) => {
    const folders = LENGTHS.map((length) => skillOf(parts, length));
    const turns = Array.from({ length: TURNS }, () => folders.map(check));
    const [small = NaN, medium = NaN, large = NaN] = LENGTHS.map((_, size) =>
      quantile(
        turns.map((times) => times[size] ?? NaN),
        0.5,
      ),
    );
    return {
      shape,
      "1× ms": rounded(small, 0),
      "10× ms": rounded(medium, 0),
      "100× ms": rounded(large, 0),
      ratio: rounded(Math.max(medium / small, large / medium), 1),
    };
  });
  console.table(rows);
  judge({ "The worst ratio": { measured: Math.max(...rows.map(({ ratio }) => ratio)), max: 12 } });
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
