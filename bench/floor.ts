// The p99 of a bare server under the briefs benchmark's load: what the machine adds by itself.
// Usage: npm run bench -- floor [runs] [bytes that a request stores ...]
import { fork } from "node:child_process";
import { once } from "node:events";
import { freePort } from "@/test/services/daemon";
import { startPostgres } from "@/test/services/postgres";
import { loadOn, quantile, rounded } from "./support/load";
import { recycleLogFiles } from "./support/write-ahead-log";

const [runs = 5, ...asked] = process.argv.slice(2).map(Number);
/** A brief's request alone, and a whole run. */
const sizes = asked.length > 0 ? asked : [1100, 3400];
const ROUNDS = 9;

async function measure(url: string, bytes: number) {
  const load = loadOn(url);
  const call = { path: "/", body: "x".repeat(1100) };
  const spells: number[][] = [];
  for (let round = -1; round < ROUNDS; round++) {
    const { times } = await load.spell(() => call, 2);
    if (round >= 0) spells.push(times);
  }
  await load.close();
  const [p50, p99] = [quantile(spells.flat(), 0.5), quantile(spells.flat(), 0.99)];
  return {
    bytes,
    p50: rounded(p50),
    "p99 over p50": rounded(p99 / p50, 1),
    "each spell's p99": spells.map((times) => Math.round(quantile(times, 0.99))).join(" "),
  };
}

async function run(bytes: number) {
  const postgres = await startPostgres({ durable: true });
  const port = await freePort();
  const args = [postgres.url, String(port), String(bytes)];
  const server = fork("bench/support/bare-server.ts", args, { execArgv: ["--import", "tsx"] });
  const exited = once(server, "exit");
  try {
    await Promise.race([once(server, "message"), exited]);
    await recycleLogFiles(postgres.url);
    return await measure(`http://127.0.0.1:${port}`, bytes);
  } finally {
    server.kill();
    await exited;
    await postgres.stop();
  }
}

const table = [];
for (let made = 0; made < runs; made++) for (const bytes of sizes) table.push(await run(bytes));
console.table(table);
