// The details of a run's reasons that quote its work, and so are stored and erased with it.
import { z } from "zod";
import type { Reason } from "@/lib/router/types";
import { WITHOUT_WORK } from "./packed-skills";

/** A number stands for this after the file at that position. Runs that exist depend on the words. */
const AFTER_A_FILE = " matches its path patterns";

/** For each skill, an entry for each reason. With null, the reason's stored detail holds. */
export const PackedDetails = z.array(z.array(z.union([z.string(), z.int(), z.null()])));
type PackedDetail = z.infer<typeof PackedDetails>[number][number];

export function packDetail({ signal, detail }: Reason, files: readonly string[]): PackedDetail {
  if (!WITHOUT_WORK[signal]) return null;
  if (!detail.endsWith(AFTER_A_FILE)) return detail;
  const position = files.indexOf(detail.slice(0, -AFTER_A_FILE.length));
  return position < 0 ? detail : position;
}

export function unpackDetail(packed: PackedDetail | undefined, files: readonly string[]) {
  return typeof packed === "number" ? `${files[packed] ?? ""}${AFTER_A_FILE}` : packed;
}
