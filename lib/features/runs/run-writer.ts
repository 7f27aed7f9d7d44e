import { LRUCache } from "lru-cache";
import { inBatches } from "@/lib/infra/batches";
import { pool } from "@/lib/infra/database/client";
import { oncePerProcess } from "@/lib/infra/once";

/** It is read only when it has to be sent. */
export interface StoredText {
  hash: string;
  read: () => string;
}

/** Rows under their column names, for `record_runs`. */
export interface RunRows {
  run: object;
  work: object | undefined;
  skills: { key: string; shared: object }[];
  texts: StoredText[];
}

/** A text or a skill is sent again after this long, which marks it as in use. Retention relies on that. */
export const TEXT_MEMORY_MS = 60 * 60 * 1000;

/** When each was last sent. */
const stored = oncePerProcess("stored-texts", () => new LRUCache<string, number>({ max: 100_000 }));
const writer = oncePerProcess("run-writer", () => inBatches(insert));

/** Resolves once the run is committed. A tenant's concurrent runs share one insert. */
export function writeRun(orgId: string, rows: RunRows): Promise<void> {
  return writer()(rows, orgId);
}

async function insert(rows: readonly RunRows[], orgId: string): Promise<void> {
  const lastSent = stored();
  const now = new Date();
  const sending = new Set<string>();
  function isDue(hash: string): boolean {
    const key = `${orgId} ${hash}`;
    if (sending.has(key) || now.getTime() - (lastSent.peek(key) ?? 0) < TEXT_MEMORY_MS)
      return false;
    sending.add(key);
    return true;
  }
  const texts = rows.flatMap((row) => row.texts).filter(({ hash }) => isDue(hash));
  const skills = rows.flatMap((row) => row.skills).filter(({ key }) => isDue(key));
  const common = { org_id: orgId, used_at: now };

  await pool().query("SELECT record_runs($1, $2, $3, $4, $5)", [
    orgId,
    JSON.stringify(texts.map(({ hash, read }) => ({ hash, text: read(), ...common }))),
    JSON.stringify(skills.map(({ key, shared }) => ({ key, ...shared, ...common }))),
    JSON.stringify(rows.map(({ run }) => run)),
    JSON.stringify(rows.flatMap(({ work }) => work ?? [])),
  ]);
  for (const key of sending) lastSent.set(key, now.getTime());
}
