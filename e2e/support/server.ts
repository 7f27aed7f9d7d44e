import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { freePort } from "@/test/services/daemon";
import { launch } from "@/test/services/launcher";
import { createDatabase, startPostgres } from "@/test/services/postgres";
import { testEngine, type Engine } from "@/test/services/programs";
import { startRedis } from "@/test/services/redis";

interface ServerOptions {
  /** By default, Postgres and Redis where they are installed. */
  engine?: Engine;
  env?: Record<string, string>;
}

/** Starts a new, empty Guildhall through the launcher. With E2E_DEV=1 it runs `next dev`. */
export async function startServer({ engine = testEngine(), env = {} }: ServerOptions = {}) {
  const folder = await mkdtemp(path.join(tmpdir(), "guildhall-e2e-"));
  const cleanUps = [() => rm(folder, { recursive: true, force: true })];
  async function stop() {
    for (const cleanUp of cleanUps.splice(0)) await cleanUp();
  }

  try {
    const servers = {};
    if (engine === "servers") {
      const postgres = await startPostgres();
      cleanUps.unshift(postgres.stop);
      const redis = await startRedis();
      cleanUps.unshift(redis.stop);
      Object.assign(servers, {
        DATABASE_URL: await createDatabase(postgres.url),
        REDIS_URL: redis.url,
        SECRET_KEY: randomBytes(32).toString("hex"),
      });
    }
    const dev = process.env.E2E_DEV === "1";
    const settings = {
      PORT: String(await freePort()),
      DATA_DIR: path.join(folder, "data"),
      SETUP_TOKEN: randomBytes(16).toString("hex"),
      RATE_LIMIT: "off",
      ...(dev && { WORKER_DIR: path.join(folder, "worker") }),
      ...servers,
      ...env,
    };
    const product = launch(settings, { script: dev ? "dev" : "start" });
    cleanUps.unshift(product.stop);
    await product.ready();
    return {
      url: `http://127.0.0.1:${settings.PORT}`,
      setupToken: settings.SETUP_TOKEN,
      /** For an operator's command on this product. */
      settings,
      output: product.output,
      beforeStop: (cleanUp: () => Promise<void>) => cleanUps.unshift(cleanUp),
      /** Fails the spec if any page of it broke the content security policy. */
      async stop() {
        await stop();
        const violations = product.output().match(/^.*violation of the content security.*$/gm);
        if (violations) throw new Error([...new Set(violations)].join("\n"));
      },
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
