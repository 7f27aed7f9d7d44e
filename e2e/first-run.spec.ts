import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { ADMIN, apiOf, expectAccessible, publish } from "./support/product";
import { startServer } from "./support/server";

// One installation and one browser page, from its first visit on.
test.describe.configure({ mode: "serial" });

const WORKSPACE = "/o/acme/w/storefront";

let server, page, api;
const crashes = [];
test.beforeAll(async ({ browser }) => {
  server = await startServer({ engine: "embedded" });
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ baseURL: server.url, permissions });
  page = await context.newPage();
  page.on("pageerror", (error) => crashes.push(error.message));
});
test.afterEach(() => expect(crashes.splice(0)).toEqual([]));
test.afterAll(async () => {
  await page?.context().close();
  await server?.stop();
});

const button = (name) => page.getByRole("button", { name, exact: true });
const link = (name) => page.getByRole("link", { name, exact: true });
const field = (name) => page.getByLabel(name, { exact: true });
const list = (name) => page.getByRole("list", { name, exact: true });
const heading = (name) => page.getByRole("heading", { name, exact: true });
const intent = () => page.getByRole("textbox", { name: "Intent", exact: true });

async function copy(label) {
  await button(label).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function runCopiedCurl() {
  const { stdout } = await promisify(execFile)("sh", ["-c", await copy("Copy curl command")]);
  return JSON.parse(stdout);
}

async function signIn(password = ADMIN.password) {
  await field("Email").fill(ADMIN.email);
  await field("Password").fill(password);
  await button("Sign in").click();
}

/** Makes a token on the page that is open, and leaves its dialog showing. */
async function makeToken(name, ticks = []) {
  await button("New token").click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  for (const tick of ticks) await field(tick).check();
  await expectAccessible(page);
  await button("Create token").click();
  return copy("Copy token");
}

let brief;

test("set-up survives a wrong token and a failure halfway, and ends on a brief that curl fetches", async () => {
  await page.goto("/");
  await expect(field("Set-up token")).toBeVisible();
  await page.goto("/setup?token=mistyped");
  await field("Your name").fill(ADMIN.name);
  await field("Email").fill(ADMIN.email);
  await field("Password").fill(ADMIN.password);
  await button("Continue").click();
  await expect(page.getByText("That is not the set-up token")).toBeVisible();
  await expectAccessible(page);
  await field("Set-up token").fill(server.setupToken);
  await button("Continue").click();

  await field("Organization name").fill("Acme");
  await expect(field("Start with a sample")).toBeChecked();
  await expectAccessible(page);
  await page.route("**/sample", (route) => route.abort(), { times: 1 });
  await button("Finish set-up").click();
  await expect(button("Try again")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Acme has been created.")).toBeVisible();
  await button("Finish set-up").click();

  await page.waitForURL(`**${WORKSPACE}/skills/injected?intent=*`, { timeout: 120_000 });
  await expect(intent()).toHaveValue(/refunds/);
  await expect(list("Injected")).toContainText("The workspace uses");
  await expectAccessible(page);
  expect(page.url()).not.toContain("guild_");
  brief = await runCopiedCurl();
  expect(brief.skills.map(({ slug }) => slug)).toContain("postgres-migrations");
  expect(brief.text).toBe(await copy("Copy Text of the brief"));
});

test("the run shows who sent it, the work, the reasons and the exact text", async () => {
  await link("Runs").click();
  const run = page.getByRole("link", { name: /REST endpoint for refunds/ });
  // The previews before it recorded nothing.
  await expect(run).toHaveCount(1);
  await expectAccessible(page);
  await run.click();
  await expect(page).toHaveURL(`/o/acme/runs/${brief.runId}`);
  const [best] = brief.skills;
  await expect(list(`Reasons for ${best.name}`)).toContainText(best.reasons[0].detail);
  await expect(page.getByText("Trying curl")).toBeVisible();
  await expect(list("Manifest").getByRole("listitem")).toHaveCount(brief.available.total);
  expect(await copy(`Copy the content hash of ${best.name}`)).toBe(best.contentHash);
  expect(await copy("Copy Text of the brief")).toBe(brief.text);
  await expectAccessible(page);
  await link("Route this work today").click();
  await expect(intent()).toHaveValue(/refunds/);
});

test("each kind of token is shown once, works, and stops when it is revoked", async () => {
  for (const path of [`${WORKSPACE}/tokens`, "/o/acme/tokens"]) {
    await page.goto(path);
    const token = await makeToken("Build");
    await expectAccessible(page);
    expect((await runCopiedCurl()).code).toBeUndefined();
    await button("Done").click();
    await expect(button("New token")).toBeFocused();
    await page.reload();
    await expect(page.getByRole("row", { name: /Build/ })).toContainText("in 3 months");
    await expect(page.getByRole("row", { name: /Build/ })).not.toContainText("Not yet");
    expect(await page.content()).not.toContain(token);
    await expectAccessible(page);
    await button("Revoke Build").click();
    await button("Revoke").click();
    await expect(page.getByText("Token revoked")).toBeVisible();
    await expect(apiOf(server, token).get("/agent/skills")).rejects.toThrow("401");
  }
  await page.goto("/account/tokens");
  api = apiOf(server, await makeToken("Laptop", ["Publish"]));
  expect((await runCopiedCurl()).email).toBe(ADMIN.email);
  await button("Done").click();
  await expect(page.getByRole("row", { name: /Laptop/ })).toContainText("Read, Propose, Publish");
});

test("what gets injected draws the cap, marks a draft and keeps its inputs in the address", async () => {
  const write = (name) =>
    api.post("/orgs/acme/skills", {
      name,
      category: "process",
      description: "Use when releasing the storefront.",
      instructions: "Write the release notes first, and then tag the commit.",
      workspace: "storefront",
    });
  for (const n of [1, 2, 3, 4, 5, 6, 7, 8])
    await publish(api, "/orgs/acme", (await write(`Rule ${n}`)).id);
  await write("Unfinished");

  await page.goto(
    `${WORKSPACE}/skills/injected?intent=Add+an+index&file=db/migrations/1.sql&category=data`,
  );
  await expect(page.getByText("8 of 14 skills injected")).toBeVisible();
  await expect(list("Over the cap")).toContainText("not injected");
  await expect(list("Below the threshold")).toContainText("Matched nothing");
  await field("Include a draft").selectOption({ label: "Unfinished" });
  await expect(page.getByText("This includes the draft of Unfinished")).toBeVisible();
  await field("Context, in characters").fill("10");
  await expect(page.getByText("This work could not be routed")).toBeVisible();
  await field("Context, in characters").fill("20000");
  await expect(list("Injected")).toContainText("link only");
  await expect(page.getByRole("meter")).toContainText("of 3,600 characters");
  await expectAccessible(page);

  const long = "Don't expand $HOME or `date` in this migration. ".repeat(600);
  await intent().fill(long);
  await expect(page).toHaveURL(/#intent=Don/);
  await page.reload();
  await expect(intent()).toHaveValue(long);
  await expect(page.getByText("This includes the draft of Unfinished")).toBeVisible();
  await button("Fill in a new token").click();
  await expect(field("curl command")).toContainText("guild_agt_");
  const { runId } = await runCopiedCurl();
  expect((await api.get(`/orgs/acme/runs/${runId}`)).intent).toBe(long);
  await link("What gets injected").click();
  await expect(intent()).toHaveValue("");
});

test("of thousands of candidates, only the best are drawn, and any can be found", async () => {
  await page.route("**/preview", async (route) => {
    const json = await (await route.fetch()).json();
    const last = json.candidates.at(-1);
    for (let n = 0; n < 5000; n++)
      json.candidates.push({ ...last, id: `${n}`, name: `Extra ${n}` });
    await route.fulfill({ json });
  });
  await page.reload();
  await expect(page.getByText("8 of 5,014 skills injected")).toBeVisible();
  await expect(list("Below the threshold").getByRole("link")).toHaveCount(10);
  await field("Find a candidate").fill("extra 4999");
  await expect(list("Below the threshold").getByRole("link")).toHaveText(["Extra 4999"]);
  await page.unrouteAll({ behavior: "wait" });
});

test("the palette finds pages, skills and themes", async () => {
  async function search(words) {
    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill(words);
    return page.getByRole("option", { selected: true });
  }
  await expect(await search("dark theme")).toHaveText("Dark theme");
  await page.keyboard.press("Enter");
  await expect(page.locator("html")).toHaveClass(/dark/);
  await expect(await search("flaky")).toContainText(/flaky/i);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/\/o\/acme\/skills\/skl_/);
  await expect(await search("settings")).toContainText("Settings");
  await page.keyboard.press("Enter");
  await expect(heading("Intent retention")).toBeVisible();
});

test("lowering the retention asks first, and the run then says why its work is gone", async () => {
  await expectAccessible(page);
  await field("Days to keep intents").fill("0");
  await button("Save retention").click();
  await button("Save and erase").click();
  await expect(page.getByText("Retention saved")).toBeVisible();
  await page.goto(`/o/acme/runs/${brief.runId}`);
  await expect(page.getByText("The work is not kept")).toBeVisible();
  expect(await copy("Copy Text of the brief")).toBe(brief.text);
});

test("a new organization says what to do next, and each remembers its workspace", async () => {
  await page.goto("/o/acme/workspaces/new");
  await field("Name").fill("Warehouse");
  await expectAccessible(page);
  await button("Create workspace").click();
  await expect(button("Switch workspace: Warehouse")).toBeVisible();

  await button("Switch organization: Acme").click();
  await page.getByRole("menuitem", { name: "New organization" }).click();
  await expect(heading("New organization")).toBeVisible();
  await field("Name").fill("Acme");
  await button("Create organization").click();
  await expect(page.getByText('The slug "acme" is taken')).toBeVisible();
  await expectAccessible(page);
  await field("Name").fill("Globex");
  await button("Create organization").click();
  await expect(heading("Next steps")).toBeVisible();
  await expectAccessible(page);
  await page.goto("/");
  await expect(page).toHaveURL("/o/globex");

  await page.goto("/o/acme");
  await expect(page.getByRole("link", { name: /^Active 14/ })).toBeVisible();
  await expect(button("Switch workspace: Warehouse")).toBeVisible();
  await expectAccessible(page);
  await page.goto("/o/nobody/tokens");
  await expect(page.getByText("Organization not found")).toBeVisible();
  await page.goto("/o/acme/w/nothing/runs");
  await expect(page.getByText("Workspace not found")).toBeVisible();
  await expectAccessible(page);
});

test("on a phone, the navigation is a sheet that closes when a link is followed", async () => {
  await page.setViewportSize({ width: 375, height: 740 });
  await button("Open navigation").click();
  await expectAccessible(page);
  await button("Switch workspace: Warehouse").click();
  await page.getByRole("menuitem", { name: "Storefront" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await link("What gets injected").click();
  await expect(list("Injected")).toBeVisible();
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 720 });
});

test("a sign-in that ends mid-use comes back to the same page, and never to another site", async () => {
  await page.context().clearCookies();
  await link("Runs").click();
  await expect(page).toHaveURL(`/sign-in?next=${encodeURIComponent(`${WORKSPACE}/runs`)}`);
  await signIn("not the password");
  await expect(page.getByText("do not match")).toBeVisible();
  await expectAccessible(page);
  await signIn();
  await expect(heading("Runs")).toBeVisible();

  const elsewhere = server.url.replace("127.0.0.1", "localhost");
  await page.goto(`${elsewhere}/sign-in?next=${server.url.replace("http:", "")}/reference`);
  await signIn();
  await expect(page).toHaveURL(`${elsewhere}/o/acme`);
  await button("Account menu: Admin").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(`${elsewhere}/sign-in`);
  expect((await page.request.get(`${elsewhere}/api/v1/me`)).status()).toBe(401);
});

test("anyone can browse the API reference, and it has every operation", async () => {
  await page.context().clearCookies();
  await page.goto("/reference#briefs.create");
  const { paths } = await apiOf(server).get("/openapi.json");
  await expect(page.locator("details")).toHaveCount(
    Object.values(paths).flatMap(Object.keys).length,
  );
  const entry = page.locator("details[open]");
  await expect(entry).toContainText("Requires brief.fetch");
  await expect(entry.getByRole("table", { name: "Body" })).toContainText("contextChars");
  await expect(entry.getByRole("table", { name: "Reply" })).toContainText(
    "skills[].reasons[].points",
  );
  await expect(entry).toContainText(`curl -sS -X POST '${server.url}/api/v1/briefs'`);

  await field("Search operations").fill("delete /me/tokens");
  await expect(page.locator("details")).toHaveCount(1);
  await page.locator("summary").click();
  await expect(page.getByRole("row", { name: /rate_limited 429/ })).toBeVisible();
  await expectAccessible(page);
});

test("set-up without the sample can be left and taken up again, and ends on the next step", async () => {
  await server.stop();
  server = await startServer({ engine: "embedded" });
  await page.goto(`${server.url}/setup?token=${server.setupToken}`);
  await field("Your name").fill(ADMIN.name);
  await field("Email").fill(ADMIN.email);
  await field("Password").fill(ADMIN.password);
  await button("Continue").click();
  await expect(heading("Name your organization")).toBeVisible();
  await expect(page).toHaveURL(`${server.url}/setup`);
  await page.goto(server.url);
  await expect(page.getByText("You are not in an organization yet")).toBeVisible();
  await expectAccessible(page);

  await page.goto(`${server.url}/setup`);
  await field("Organization name").fill("Initech");
  await field("Start with a sample").uncheck();
  await button("Finish set-up").click();
  await expect(link("Add a skill")).toHaveAttribute("href", "/o/initech/skills");
  await expect(button("Switch workspace: Main")).toBeVisible();
  await page.goto(`${server.url}/setup`);
  await expect(heading("Guildhall is already set up")).toBeVisible();
});
