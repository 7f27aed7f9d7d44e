import type { Caller } from "@/lib/infra/auth/callers";
import type { WrittenField } from "./written";

/** What a transport tells the pipeline about a call. */
export interface CallContext {
  /** From a caller that sends the reply as JSON, and can use what is written of it already. */
  shortCut?: { written?: WrittenField | undefined };
  /** Looked up once, and only if the operation needs it. */
  caller: () => Promise<Caller | undefined>;
  /** Whether the caller has stopped waiting. Few operations ask, and a signal is costly to make. */
  hasLeft?: () => boolean;
  idempotencyKey?: string | undefined;
  /** For the log, and for the jobs that the call adds. */
  requestId?: string | undefined;
}

export interface OperationMeta {
  /** Who can call it at all. */
  audience?: "anyone" | "account" | "organization" | "platform" | "agent";
  requires?: string;
  /** A POST that changes nothing, and so leaves no audit event. */
  readOnly?: boolean | undefined;
  /** For the few bodies that may be larger than ordinary JSON. */
  bodyLimit?: (() => { bytes: number; message: string }) | undefined;
}
