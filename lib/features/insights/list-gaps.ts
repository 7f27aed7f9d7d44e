import { z } from "zod";
import { orgOperation } from "@/lib/api/operation";
import { Time } from "@/lib/api/schemas";
import { idAt } from "@/lib/infra/ids";
import { InsightFilters } from "./schemas";
import { select } from "./selection";
import { recurringTopics } from "./topics";

const MOST_RUNS = 5000;
const MOST_INTENTS = 1000;
const INTENT_CHARACTERS = 300;
const MOST_EXAMPLES = 3;

interface Unmatched {
  runId: string;
  intent: string;
  createdAt: Date;
}

// Nothing is stored of these groups, so an intent that is erased is gone from here too.
export const listGaps = orgOperation({
  route: { method: "GET", path: "/insights/gaps" },
  summary: "Group recurring work that no skill was about, which is the next skill to write.",
  description: "It reads the newest 1,000 such intents among the period's newest 5,000 runs.",
  requires: "run.read_work",
  input: InsightFilters,
  output: z.object({
    intents: z.int().describe("How many were read."),
    items: z.array(
      z.object({
        words: z.array(z.string()),
        runs: z.int(),
        lastAt: Time.optional(),
        examples: z.array(z.object({ runId: z.string(), intent: z.string() })),
      }),
    ),
  }),
  async handler(scope, filters) {
    const { db, orgId } = scope;
    const { workspaceIds, since } = await select(scope, filters);
    const works = await db.$queryRaw<Unmatched[]>`
      SELECT r.id AS "runId", left(w.intent, ${INTENT_CHARACTERS}::int) AS intent, r.created_at AS "createdAt"
      FROM (
        SELECT id, matched, created_at FROM runs
        WHERE org_id = ${orgId} AND workspace_id = ANY(${workspaceIds}::text[])
          AND id >= ${idAt("run", Date.parse(since))}
        ORDER BY id DESC LIMIT ${MOST_RUNS}
      ) AS r
      CROSS JOIN LATERAL (
        SELECT intent FROM run_works WHERE (org_id, run_id) = (${orgId}, r.id) LIMIT 1
      ) AS w
      WHERE NOT r.matched
      ORDER BY r.id DESC LIMIT ${MOST_INTENTS}`;
    const items = recurringTopics(works).map(({ words, works: group }) => ({
      words,
      runs: group.length,
      lastAt: group[0]?.createdAt,
      examples: group
        .filter(({ intent }, index) => group.findIndex((work) => work.intent === intent) === index)
        .slice(0, MOST_EXAMPLES),
    }));
    return { intents: works.length, items };
  },
});
