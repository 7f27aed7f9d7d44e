import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { ensureAppRole } from "@/lib/infra/database/app-role";
import { migrate } from "@/lib/infra/database/migrate";
import { workerFolder } from "@/scripts/build/product";
import { freePort } from "@/test/services/daemon";

export type Role = "web" | "gateway" | "worker";

export interface Running {
  url: string;
  pid: number;
  stop: () => Promise<void>;
}

export type Deployment = Awaited<ReturnType<typeof deploy>>;

/** Migrates a database, and starts the built product's processes on it one at a time. */
export async function deploy(databaseUrl: string, secretKey = randomBytes(32).toString("hex")) {
  await migrate(databaseUrl);
  const setupToken = randomBytes(16).toString("hex");
  const shared = {
    ...process.env,
    NODE_ENV: "production" as const,
    APP_URL: "http://127.0.0.1:3000",
    APP_DATABASE_URL: await ensureAppRole({ databaseUrl, secretKey }),
    SECRET_KEY: secretKey,
    SETUP_TOKEN: setupToken,
    WORKER_DIR: workerFolder(),
    RATE_LIMIT: "off",
    LOG_LEVEL: "error",
  };

  /** `prefix` is a command that becomes the process. */
  async function start(role: Role, prefix: string[] = []): Promise<Running> {
    const PORT = String(await freePort());
    const [program, ...args] = [
      ...prefix,
      process.execPath,
      path.join(workerFolder(), `${role}.mjs`),
    ];
    const env = { ...shared, PORT, DATABASE_URL: role === "worker" ? databaseUrl : "" };
    const child = spawn(program, args, { env, stdio: ["ignore", "ignore", "inherit"] });
    const exited = once(child, "exit");
    const kill = () => child.kill();
    process.once("exit", kill);
    const url = `http://127.0.0.1:${PORT}`;
    while (role !== "worker" && !(await isHealthy(url))) {
      if (child.exitCode !== null) throw new Error(`The ${role} process did not start.`);
      await setTimeout(100);
    }
    async function stop() {
      kill();
      await exited;
    }
    return { url, pid: child.pid ?? NaN, stop };
  }

  return { databaseUrl, secretKey, setupToken, start };
}

/** The most that a process has had resident, as Linux counts it. */
export function peakMegabytes(pid: number): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(/^VmHWM:\s*(\d+)/m.exec(status)?.[1]) / 1024;
}

async function isHealthy(url: string): Promise<boolean> {
  return (await fetch(`${url}/api/health`).catch(() => undefined))?.ok ?? false;
}
