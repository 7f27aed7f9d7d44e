// What any server of briefs must do, and no more: read once, compute, and commit before it replies.
import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import pg from "pg";
import { inBatches } from "@/lib/infra/batches";

const [connectionString, port, bytes] = process.argv.slice(2);
/** A fixed amount of work, as routing is. A wait by the clock would not slow down with the machine. */
const NUMBERS = Array.from({ length: 3000 }, (_, n) => (n * 7919) % 3001);
const REPLY = Buffer.alloc(30_000);
/** Postgres stores a row of this size as it is. */
const MOST_IN_A_ROW = 1500;

const rows = Math.ceil(Number(bytes) / MOST_IN_A_ROW);
const row = randomBytes(Math.round(Number(bytes) / rows));
const pool = new pg.Pool({ connectionString });
await pool.query("CREATE TABLE stored (id bigserial PRIMARY KEY, bytes bytea)");

const read = inBatches(() => pool.query("SELECT 1"));
const store = inBatches(({ length }) =>
  pool.query("INSERT INTO stored (bytes) SELECT $1 FROM generate_series(1, $2)", [
    row,
    length * rows,
  ]),
);

async function answer(): Promise<Buffer> {
  await read(undefined);
  await setImmediate();
  NUMBERS.toSorted((a, b) => a - b);
  await store(undefined);
  return REPLY;
}

createServer((request, response) => {
  request.resume().on("end", () => void answer().then((reply) => response.end(reply)));
}).listen(Number(port), "127.0.0.1", () => process.send?.("listening"));
