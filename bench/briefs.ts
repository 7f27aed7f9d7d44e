// Briefs a second against /api/health's rate, through the web process and through the gateway.
// Usage: npm run bench -- briefs [skills] [seconds a phase] [a folder on another device, for the tables]
import { withClient } from "@/lib/infra/database/schema-lock";
import { buildProduct } from "@/scripts/build/product";
import { createDatabase, startPostgres } from "@/test/services/postgres";
import { deploy } from "./support/deployment";
import { judge, loadOn, quantile, rounded } from "./support/load";
import { createGenerator } from "./support/synthetic-skills";
import { moveTables } from "./support/tablespace";
import { addTenant } from "./support/tenant";
import { recycleLogFiles } from "./support/write-ahead-log";

const [skills = 1000, seconds = 2] = process.argv.slice(2, 4).map(Number);
const tablesIn = process.argv[4];
const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;
/** For each second at the top rate: enough for that and for the spell at half of it. */
const WORKS_AHEAD = 3000;
const WORK = { words: 50, files: 20 };

type Name = "health" | "web" | "gateway";

await buildProduct();
const postgres = await startPostgres({ durable: true });
try {
  const databaseUrl = await createDatabase(postgres.url);
  if (tablesIn) await moveTables(postgres, databaseUrl, tablesIn);
  const product = await deploy(databaseUrl);
  const generator = createGenerator(1);
  console.log(`Publishing ${skills} skills…`);
  const { agentToken } = await addTenant(product, generator, skills);
  await withClient(product.databaseUrl, (client) => client.query("VACUUM ANALYZE"));
  await recycleLogFiles(postgres.url);

  const [web, gateway] = await Promise.all([product.start("web"), product.start("gateway")]);
  const load = { health: loadOn(web.url), web: loadOn(web.url), gateway: loadOn(gateway.url) };
  const health = () => ({ path: "/api/health" });
  // No two requests have the same work. It is made between spells, so that only sending it is timed.
  const newWork = () => JSON.stringify(generator.work(WORK.words, WORK.files));
  const works: string[] = [];
  const brief = () => ({
    path: "/api/v1/briefs",
    token: agentToken,
    body: works.pop() ?? newWork(),
  });

  function spell(name: Name) {
    while (works.length < WORKS_AHEAD * seconds) works.push(newWork());
    return load[name].spell(name === "health" ? health : brief, seconds);
  }

  // The three take turns, so that a change in the machine's speed meets them alike.
  const rounds: Record<Name, Awaited<ReturnType<typeof spell>>>[] = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    const spells = {
      web: await spell("web"),
      health: await spell("health"),
      gateway: await spell("gateway"),
    };
    if (round >= 0) rounds.push(spells);
  }
  const median = (of: (round: (typeof rounds)[number]) => number) => quantile(rounds.map(of), 0.5);
  const overHealth = (name: Name) => median((round) => round[name].rate / round.health.rate);
  const row = (name: Name) => {
    const times = rounds.flatMap((round) => round[name].times);
    return {
      "a second": rounded(
        median((round) => round[name].rate),
        0,
      ),
      p50: rounded(quantile(times, 0.5)),
      p99: rounded(quantile(times, 0.99)),
      "each spell's p99": rounds
        .map((round) => Math.round(quantile(round[name].times, 0.99)))
        .join(" "),
      "% taken by the host": rounds.map((round) => Math.round(100 * round[name].stolen)).join(" "),
    };
  };
  const table = { health: row("health"), web: row("web"), gateway: row("gateway") };

  const { rows } = await withClient(product.databaseUrl, (client) =>
    client.query<{ runs: number }>("SELECT count(*)::int AS runs FROM runs"),
  );
  const answered = load.web.answered() + load.gateway.answered();
  const runs = rows[0]?.runs ?? 0;
  if (runs !== answered) throw new Error(`${answered} briefs left ${runs} runs.`);

  console.log(`${answered} briefs, each with its run. Latencies are in ms, at half the top rate.`);
  console.table(table);
  judge({
    "Web: briefs over health": { measured: overHealth("web"), min: 0.4 },
    "Gateway: briefs over the web's health": { measured: overHealth("gateway"), min: 0.6 },
    "Web: p99 over p50": { measured: table.web.p99 / table.web.p50, max: 5 },
    "Gateway: p99 over p50": { measured: table.gateway.p99 / table.gateway.p50, max: 5 },
  });
  await Promise.all(Object.values(load).map(({ close }) => close()));
  await Promise.all([web, gateway].map(({ stop }) => stop()));
} finally {
  await postgres.stop();
}
