import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Pool } from "undici";
import { watchSteal } from "./host";

export interface Call {
  path: string;
  token?: string;
  /** With a body, it is a POST. */
  body?: string;
}

export const quantile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;

export const mean = (values: number[]) =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export const rounded = (value: number, digits = 2) => Number(value.toFixed(digits));

const CONNECTIONS = 32;
/** What the top rate leaves to collect and to write out is no cost of half that rate. */
const SETTLE_MS = 500;

/**
 * Replies are buffers outside the heap. Left to pile up, they set off a full collection in this
 * process every second or so, and its pause would be timed as the server's.
 */
const REPLIES_TO_A_COLLECTION = 64;
const SWEEP_MS = 100;
setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc") as (options?: { type: "minor" }) => void;

/** A client that drops each reply unread, since it shares its cores with the server. */
export function loadOn(url: string) {
  const pool = new Pool(url, { connections: CONNECTIONS });
  let answered = 0;

  /** Milliseconds until the reply's last byte. Anything but a 200 ends the benchmark. */
  async function time({ path, token, body }: Call): Promise<number> {
    const startedAt = performance.now();
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const reply = await pool.request({ path, method: body ? "POST" : "GET", headers, body });
    if (reply.statusCode !== 200) throw new Error(`${path}: ${await reply.body.text()}`);
    await reply.body.dump({ limit: Number.MAX_SAFE_INTEGER });
    const taken = performance.now() - startedAt;
    if (++answered % REPLIES_TO_A_COLLECTION === 0) collect({ type: "minor" });
    return taken;
  }

  /** Requests a second, with every connection kept busy. */
  async function topRate(next: () => Call, seconds: number, connections = CONNECTIONS) {
    const [startedAt, before] = [performance.now(), answered];
    const keepBusy = async () => {
      while (performance.now() - startedAt < seconds * 1000) await time(next());
    };
    await Promise.all(Array.from({ length: connections }, keepBusy));
    return ((answered - before) * 1000) / (performance.now() - startedAt);
  }

  /** Sends on a schedule whether or not replies have come, so that a stall counts in full. */
  async function latenciesAt(next: () => Call, rate: number, seconds: number) {
    // What this process made beforehand would otherwise be collected while it is timing.
    collect();
    await setTimeout(SWEEP_MS);
    const startedAt = performance.now();
    const pending: Promise<number>[] = [];
    for (let sent = 0; sent < rate * seconds; sent++) {
      const due = startedAt + (sent * 1000) / rate;
      if (due > performance.now()) await setTimeout(due - performance.now());
      const late = Math.max(0, performance.now() - due);
      pending.push(time(next()).then((taken) => taken + late));
    }
    return Promise.all(pending);
  }

  /** Finds the top rate, and then times half of it, with the share that the host took meanwhile. */
  async function spell(next: () => Call, seconds: number) {
    const rate = await topRate(next, seconds);
    await setTimeout(SETTLE_MS);
    const stolen = watchSteal();
    const times = await latenciesAt(next, rate / 2, 1.5 * seconds);
    return { rate, times, stolen: stolen() };
  }

  return { time, topRate, latenciesAt, spell, answered: () => answered, close: () => pool.close() };
}

/** Prints each target beside its figure, and fails the run if one is missed. */
export function judge(
  targets: Record<string, { measured: number } & ({ min: number } | { max: number })>,
) {
  const rows = Object.entries(targets).map(([name, { measured, ...limit }]) => {
    const met = "min" in limit ? measured >= limit.min : measured <= limit.max;
    const target = "min" in limit ? `at least ${limit.min}` : `at most ${limit.max}`;
    if (!met) process.exitCode = 1;
    return [name, { measured: rounded(measured), target, met }];
  });
  console.table(Object.fromEntries(rows));
}
