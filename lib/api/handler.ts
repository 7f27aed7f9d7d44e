import { StandardOpenAPIHandler } from "@orpc/openapi/standard";
import { toFetchResponse } from "@orpc/standard-server-fetch";
import { contextOf, requireCaller } from "./authenticate";
import type { CallContext, OperationMeta } from "./context";
import { apiError, errorBody, type ErrorBody } from "./errors";
import { explainError } from "./explain-error";
import { openApiDocument } from "./openapi";
import { readBody } from "./read-body";
import { router } from "./router";
import { StreamedFile } from "./streamed-file";
import { jsonWith, type WrittenField } from "./written";

const PREFIX = "/api/v1";

interface HttpContext extends CallContext {
  request: Request;
  shortCut: { written?: WrittenField | undefined; json?: Buffer<ArrayBuffer> };
}

const handler = new StandardOpenAPIHandler<HttpContext>(router, {
  customErrorResponseBodyEncoder: (error) => errorBody(explainError(error)),
  interceptors: [
    async (options) => {
      const result = await options.next();
      const { response } = result;
      if (response?.body instanceof StreamedFile) {
        Object.assign(response.headers, response.body.headers);
      }
      return result;
    },
  ],
  clientInterceptors: [
    async (options) => {
      const { context, procedure } = options;
      const params = options.input ?? {};
      if (context.request.method === "GET") return options.next({ ...options, input: params });
      try {
        const meta = procedure["~orpc"].meta as OperationMeta;
        if (meta.audience !== "anyone") await requireCaller(context);
        const input = { ...(await readBody(context.request, meta)), ...params };
        const output: unknown = await options.next({ ...options, input });
        const { shortCut } = context;
        if (!shortCut.written) return output;
        // oRPC would copy the reply once more, and take bytes for a file, so they go past it.
        shortCut.json = jsonWith(output as object, shortCut.written);
        return undefined;
      } catch (error) {
        throw explainError(error, context.requestId);
      }
    },
  ],
});

/** The whole of `/api/v1`, as a plain fetch handler. */
export async function handleApiRequest(request: Request): Promise<Response> {
  const response = await respond(request);
  const { headers, status } = response;
  headers.set("cache-control", "no-store");
  headers.set("x-content-type-options", "nosniff");
  const disposition = headers.get("content-disposition");
  if (disposition) headers.set("content-disposition", disposition.replace(/^inline/, "attachment"));
  if (status === 401) headers.set("www-authenticate", "Bearer");
  if (status === 429) {
    const { retryAfter } = (await response.clone().json()) as ErrorBody;
    headers.set("retry-after", String(retryAfter));
  }
  return response;
}

/**
 * All that oRPC is told. The body is read once the route says how large it may be and who may send
 * it. oRPC's own adapter would keep each request, body and all, until a full garbage collection.
 */
function routeOf(method: string, url: URL) {
  return { method, url, headers: {}, body: () => Promise.resolve(undefined), signal: undefined };
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const { pathname } = url;
  if (request.method === "GET" && pathname === `${PREFIX}/openapi.json`) {
    return Response.json(await openApiDocument());
  }
  const context: HttpContext = { request, shortCut: {}, ...contextOf(request) };
  const { response } = await handler.handle(routeOf(request.method, url), {
    prefix: PREFIX,
    context,
  });
  const { json } = context.shortCut;
  if (json) return new Response(json, { headers: { "content-type": "application/json" } });
  if (response) return toFetchResponse(response);
  const message = `There is no route ${request.method} ${pathname}. See ${PREFIX}/openapi.json.`;
  return Response.json(errorBody(apiError("not_found", message)), { status: 404 });
}
