import AxeBuilder from "@axe-core/playwright";
import { type Browser, expect, type Locator, type Page } from "@playwright/test";

export const ADMIN = {
  email: "admin@example.com",
  name: "Admin",
  password: "a long test passphrase",
};

/** Calls a running product's REST API, and throws on a refusal. */
export function apiOf(server, token?) {
  const call = (method) => async (path, body?) => {
    const response = await fetch(`${server.url}/api/v1${path}`, {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : {},
      body: body === undefined || body instanceof FormData ? body : JSON.stringify(body),
    });
    const reply = await response.json();
    if (response.ok) return reply;
    throw new Error(`${method} ${path} answered ${response.status}: ${JSON.stringify(reply)}`);
  };
  return {
    get: call("GET"),
    post: call("POST"),
    put: call("PUT"),
    patch: call("PATCH"),
    delete: call("DELETE"),
  };
}

/** Sets the product up by API, with the organization `acme` and its workspace `main`. */
export async function setUp(server) {
  const { token } = await apiOf(server).post("/setup", { ...ADMIN, setupToken: server.setupToken });
  const api = apiOf(server, token);
  await api.post("/orgs", { name: "Acme", slug: "acme" });
  await api.post("/orgs/acme/workspaces", { name: "Main", slug: "main" });
  return { api, token, O: "/orgs/acme", W: "/orgs/acme/workspaces/main" };
}

/** Publishes by API, accepting whatever is pending. `O` may be `/platform`. */
export async function publish(api, O, skillId) {
  const { id } = await api.post(`${O}/skills/${skillId}/publications`);
  const read = () => api.get(`${O}/publications/${id}`);
  await expect.poll(async () => (await read()).state).not.toBe("checking");
  const ids = (await read()).pending.map((item) => item.id);
  if (ids.length > 0) await api.post(`${O}/publications/${id}/acknowledgements`, { ids });
  await expect.poll(async () => (await read()).state).toBe("published");
}

/** A page in a browser context of its own. It closes with the server, or it would poll for ever. */
export async function visitor(browser: Browser, server) {
  const context = await browser.newContext({ baseURL: server.url });
  server.beforeStop?.(() => context.close());
  return context.newPage();
}

/** A visitor who has signed in through next-auth's endpoint. */
export async function signedIn(browser: Browser, server, { email, password } = ADMIN) {
  const page = await visitor(browser, server);
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  await page.request.post("/api/auth/callback/credentials", {
    form: { csrfToken, email, password, json: "true" },
  });
  expect((await page.request.get("/api/v1/me")).status()).toBe(200);
  return page;
}

/** Playwright's `fill` selects through the DOM, which CodeMirror may undo as it takes the focus. */
export async function replaceText(editor: Locator, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}

/** No serious or critical axe violation, and nothing wider than the window. */
export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
  expect(serious, page.url()).toEqual([]);
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - window.innerWidth,
  );
  expect(overflow, page.url()).toBeLessThanOrEqual(0);
}
