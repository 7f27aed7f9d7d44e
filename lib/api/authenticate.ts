import { type Caller, callerOfToken, personOfSession } from "@/lib/infra/auth/callers";
import { sessionIdOf } from "@/lib/infra/auth/sessions";
import { requestLimiter } from "@/lib/infra/rate-limit/requests";
import { requestIdOf } from "@/lib/infra/request-id";
import { settings } from "@/lib/infra/settings";
import type { CallContext } from "./context";
import { apiError, rateLimited } from "./errors";

export function contextOf(request: Request): CallContext {
  let caller: Promise<Caller | undefined> | undefined;
  return {
    caller: () => (caller ??= identify(request).then(countRequest)),
    hasLeft: () => request.signal.aborted,
    idempotencyKey: request.headers.get("idempotency-key") ?? undefined,
    requestId: requestIdOf(request),
  };
}

export async function requireCaller(context: CallContext): Promise<Caller> {
  const caller = await context.caller();
  if (caller) return caller;
  throw apiError("unauthenticated", "Sign in, or send a token as `Authorization: Bearer <token>`.");
}

async function identify(request: Request): Promise<Caller | undefined> {
  const authorization = request.headers.get("authorization");
  // Other schemes are left alone: a proxy in front may use Basic for its own purposes.
  if (authorization && /^bearer\b/i.test(authorization)) {
    const caller = await callerOfToken(authorization.slice("bearer".length).trim());
    if (caller) return caller;
    throw apiError("unauthenticated", "This token is unknown, expired or revoked. Make a new one.");
  }
  const sessionId = await sessionIdOf(request.headers);
  if (!sessionId) return undefined;
  if (request.method !== "GET" && isCrossSite(request.headers)) {
    throw apiError("forbidden", "Another site cannot act with your sign-in. Use a token.");
  }
  return personOfSession(sessionId);
}

/** A browser sends the cookie whichever page asks it to, and says in these headers which did. */
function isCrossSite(headers: Headers): boolean {
  const site = headers.get("sec-fetch-site");
  if (site) return site !== "same-origin";
  const origin = headers.get("origin");
  if (!origin || origin === new URL(settings().APP_URL).origin) return false;
  return URL.parse(origin)?.host !== headers.get("host");
}

function countRequest(caller: Caller | undefined): Caller | undefined {
  if (caller) limitRate(caller.credentialId);
  return caller;
}

export function limitRate(credentialId: string): void {
  const limiter = requestLimiter();
  const wait = limiter ? limiter.take(credentialId) : undefined;
  if (wait !== undefined) throw rateLimited("requests", wait);
}
