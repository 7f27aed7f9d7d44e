import fs from "node:fs";
import path from "node:path";
import pg from "pg";
import { withClient } from "@/lib/infra/database/schema-lock";

/** Moves a database's tables into a new folder beneath `parent`. Its log stays where it is. */
export async function moveTables(
  postgres: { url: string; folder: string },
  databaseUrl: string,
  parent: string,
): Promise<void> {
  const folder = fs.mkdtempSync(path.join(parent, "guildhall-tables-"));
  process.once("exit", () => {
    fs.rmSync(folder, { recursive: true, force: true });
  });
  const { uid, gid } = fs.statSync(postgres.folder);
  fs.chownSync(folder, uid, gid);
  const database = pg.escapeIdentifier(new URL(databaseUrl).pathname.slice(1));
  await withClient(postgres.url, async (client) => {
    await client.query(`CREATE TABLESPACE apart LOCATION ${pg.escapeLiteral(folder)}`);
    await client.query(`ALTER DATABASE ${database} SET TABLESPACE apart`);
  });
}
