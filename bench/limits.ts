// Each limit on input, just under its figure and just over it, against the running product.
// Usage: npm run bench -- limits [a word of the limits to try] [a control group, to cap memory in]
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { withClient } from "@/lib/infra/database/schema-lock";
import { buildProduct } from "@/scripts/build/product";
import { createDatabase, startPostgres } from "@/test/services/postgres";
import { deploy, peakMegabytes, type Role } from "./support/deployment";
import { BRIEFS, UPLOADS } from "./support/limit-cases";
import { judge, rounded } from "./support/load";
import { capMemory } from "./support/memory-cap";
import { createGenerator } from "./support/synthetic-skills";
import { addTenant, apiAt, TENANT } from "./support/tenant";

const [only = "", controlGroup] = process.argv.slice(2);
const MEGABYTES = 1024;
const IMPORTS = `/orgs/${TENANT}/imports`;

const Refusal = z.object({ message: z.string() });
const Import = z.object({
  id: z.string(),
  state: z.string(),
  results: z.array(z.object({ status: z.string(), error: z.string().optional() })),
});

await buildProduct();
const postgres = await startPostgres();
const cleanUps: (() => unknown)[] = [postgres.stop];
try {
  const product = await deploy(await createDatabase(postgres.url));
  const { adminToken, agentToken } = await addTenant(product, createGenerator(1), 20);
  async function start(role: Role) {
    const cap = controlGroup ? capMemory(controlGroup, MEGABYTES) : undefined;
    if (cap) cleanUps.unshift(cap.remove);
    const running = await product.start(role, cap?.prefix);
    cleanUps.unshift(running.stop);
    return running;
  }
  const [web, worker] = [await start("web"), await start("worker")];
  function requireRunning() {
    for (const [role, { pid }] of Object.entries({ web, worker })) {
      if (!existsSync(`/proc/${pid}`)) throw new Error(`The ${role} process has ended.`);
    }
  }
  const peaks = () => [web, worker].map(({ pid }) => rounded(peakMegabytes(pid), 0)).join(" and ");
  const post = (path: string, token: string, body: BodyInit) =>
    fetch(`${web.url}/api/v1${path}`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
      body,
    });

  /** Both of these give the refusal's message, or nothing if all was taken. */
  async function upload(file: File) {
    const form = new FormData();
    form.set("file", file);
    const reply = await post(IMPORTS, adminToken, form);
    if (!reply.ok) return Refusal.parse(await reply.json()).message;
    let state = Import.parse(await reply.json());
    for (let wait = 20; state.state !== "done"; wait = Math.min(2000, wait * 1.2)) {
      await setTimeout(wait);
      requireRunning();
      state = Import.parse(await apiAt(web.url, adminToken)("GET", `${IMPORTS}/${state.id}`));
    }
    const refused = state.results.find(({ status }) => status !== "imported");
    return refused && (refused.error ?? refused.status);
  }
  async function brief(work: object) {
    const reply = await post("/briefs", agentToken, JSON.stringify(work));
    const body: unknown = await reply.json();
    return reply.ok ? undefined : Refusal.parse(body).message;
  }

  /** What was taken must also get through its assessment. */
  async function untilIdle() {
    for (;;) {
      const { rows } = await withClient(product.databaseUrl, (client) =>
        client.query<{ error: string | null }>("SELECT error FROM jobs WHERE state <> 'done'"),
      );
      const failed = rows.find(({ error }) => error)?.error;
      if (failed) throw new Error(`A job failed: ${failed}`);
      if (rows.length === 0) return;
      await setTimeout(250);
      requireRunning();
    }
  }

  let slowest = 0;
  for (const name of Object.keys({ ...UPLOADS, ...BRIEFS }).filter((key) => key.includes(only))) {
    for (const side of [0, 1] as const) {
      const input = (await UPLOADS[name]?.(side)) ?? BRIEFS[name]?.(side) ?? {};
      const startedAt = performance.now();
      const refusal = await (input instanceof File ? upload(input) : brief(input));
      const seconds = (performance.now() - startedAt) / 1000;
      await untilIdle();
      console.log(
        `${name}, ${side ? "over" : "under"}: ${rounded(seconds)} s, ${peaks()} MB so far. ${refusal ?? "Taken."}`,
      );
      if (Boolean(refusal) !== Boolean(side)) process.exitCode = 1;
      if (side) slowest = Math.max(slowest, seconds);
    }
  }
  judge({
    "The slowest refusal, s": { measured: slowest, max: 2 },
    "The web process's peak, MB": { measured: peakMegabytes(web.pid), max: MEGABYTES },
    "The worker's peak, MB": { measured: peakMegabytes(worker.pid), max: MEGABYTES },
  });
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
