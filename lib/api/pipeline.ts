import { os, type Route } from "@orpc/server";
import type { z } from "zod";
import type { Db } from "@/lib/infra/database/client";
import type { CallContext, OperationMeta } from "./context";
import { explainError } from "./explain-error";
import { onceForKey } from "./idempotency";
import { refuseUnstorable } from "./read-body";
import { type Reply, toWire } from "./reply";
import { writtenOf } from "./written";

export interface Definition<Scope, Input, Output extends z.ZodType> extends Pick<
  OperationMeta,
  "readOnly" | "bodyLimit"
> {
  route: { method: NonNullable<Route["method"]>; path: "" | `/${string}` };
  /** Its line in the manual. */
  summary: string;
  description?: string;
  output: Output;
  /** Text that Postgres cannot store is let in, and the handler must mend it with `storable`. */
  mendsText?: true;
  handler: (
    scope: Scope,
    input: Input,
    hasLeft?: CallContext["hasLeft"],
  ) => Promise<NoInfer<Reply<z.input<Output>>>>;
}

export interface Entrance<Scope> {
  meta: Required<Pick<OperationMeta, "audience" | "requires">>;
  prefix: "" | `/${string}`;
  /** Authenticates, opens the transaction if there is one, authorizes, and then calls `run`. */
  open: (
    context: CallContext,
    params: Record<string, unknown>,
    run: (scope: Scope, db?: Db) => Promise<unknown>,
  ) => Promise<unknown>;
}

/**
 * The one way into the product. The entrance comes before the input is validated, so a caller
 * who may not ask learns nothing, and the reply is validated before the transaction commits.
 */
export function buildOperation<Scope, Input extends z.ZodType, Output extends z.ZodType>(
  entrance: Entrance<Scope>,
  input: Input,
  definition: Definition<Scope, z.output<Input>, Output>,
) {
  const { route, summary, description, readOnly, bodyLimit } = definition;
  const path = `${entrance.prefix}${route.path}` as `/${string}`;

  return os
    .$context<CallContext>()
    .$meta<OperationMeta>({ ...entrance.meta, readOnly, bodyLimit })
    .route({ method: route.method, path, summary, description })
    .use<{ scope: Scope }>(async ({ context, next }, given) => {
      const perform = async (scope: Scope) => (await next({ context: { scope } })).output;
      try {
        if (!definition.mendsText) refuseUnstorable(given);
        const key = route.method === "POST" && !readOnly ? context.idempotencyKey : undefined;
        const output = await entrance.open(context, { ...(given as object) }, async (scope, db) => {
          if (!key || !db) return perform(scope);
          const credentialId = (await context.caller())?.credentialId;
          const call = { key, credentialId, operation: path, input: given };
          return onceForKey(db, call, () => perform(scope));
        });
        return { output, context: {} as { scope: Scope } };
      } catch (error) {
        throw explainError(error, context.requestId);
      }
    })
    .input(input)
    .output(definition.output)
    .handler(async ({ context, input: valid }) => {
      // The scope has the objects that the entrance's parameters named, so the handler gets the rest.
      const own = Object.entries(valid as object).filter(
        ([name]) => !entrance.prefix.includes(`{${name}}`),
      );
      const fields = Object.fromEntries(own) as z.output<Input>;
      const reply = await definition.handler(context.scope, fields, context.hasLeft);
      const written = writtenOf(reply);
      if (context.shortCut) context.shortCut.written = written;
      return (written ? reply : toWire(reply)) as never;
    });
}
