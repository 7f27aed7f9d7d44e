import { z } from "zod";
import { Time } from "@/lib/api/schemas";
import { Channel } from "../deliveries/schemas";
import { Category } from "../skills/schemas";

export const RunFacts = z.object({
  runId: z.string(),
  createdAt: Time,
  workspace: z.string(),
  channel: Channel,
  tokenName: z.string().optional(),
  person: z.string().optional(),
  routerVersion: z.int(),
  workState: z
    .enum(["shown", "hidden", "erased"])
    .describe("`hidden` without `run.read_work`; `erased` past the retention, or never stored."),
});

export const RunWork = z.object({
  intent: z.string().describe("With credentials redacted."),
  files: z.array(z.string()),
});

/** A run's columns that the database leaves untyped, besides its skills' points. */
export const StoredRun = z.object({
  categories: z.array(Category),
  manifest: z.array(z.tuple([z.int(), z.int()])),
});
