import { expect, test } from "@playwright/test";
import { startProvider } from "@/test/services/provider";
import { ADMIN, apiOf, expectAccessible, setUp, signedIn, visitor } from "./support/product";
import { startServer } from "./support/server";

const DEVELOPER = { name: "Developer", email: "developer@example.com" };

test.describe.configure({ mode: "serial" });

let server, api, provider, otherProvider, owner, developer;

test.beforeAll(async ({ browser }) => {
  server = await startServer({ env: { OUTBOUND_ALLOW: "localhost" } });
  ({ api } = await setUp(server));
  provider = await startProvider([`${server.url}/api/sso/acme/callback`]);
  otherProvider = await startProvider([`${server.url}/api/sso/other/callback`]);
  provider.people.set("owner", { email: ADMIN.email }).set("developer", DEVELOPER);
  owner = await signedIn(browser, server);
  developer = await visitor(browser, server);
});

test.afterAll(async () => {
  await Promise.all([provider?.stop(), otherProvider?.stop()]);
  await server?.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const me = async (page) => (await page.request.get("/api/v1/me")).json();

async function logInAtProvider(page, login) {
  await page.waitForURL(/\/interaction\//);
  await page.getByLabel("Login").fill(login);
  await button(page, "Sign in").click();
}

async function openTab(name, shows) {
  await owner.getByRole("navigation", { name: "Sign-on" }).getByRole("link", { name }).click();
  await expect(owner.getByText(shows, { exact: true })).toBeVisible();
  await expectAccessible(owner);
}

test("an owner connects a provider, sees why it fails, and tests it", async () => {
  const { issuer, clientId, clientSecret } = provider.connection;
  await owner.goto("/o/acme/sign-on");
  await expect(owner.getByText("No identity provider yet")).toBeVisible();
  await expectAccessible(owner);
  await button(owner, "Connect a provider").click();
  await owner.getByLabel("Issuer").fill(issuer);
  await owner.getByLabel("Client ID").fill(clientId);
  await owner.getByLabel("Client secret").fill("mistyped");
  await expectAccessible(owner);
  await button(owner, "Save").click();
  await expect(owner.getByRole("switch", { name: "Require SSO" })).toBeDisabled();

  await button(owner, "Test sign-in").click();
  await logInAtProvider(owner, "owner");
  await expect(owner.getByText("did not accept Guildhall's client ID and secret")).toBeVisible();
  await expectAccessible(owner);
  await owner.getByRole("link", { name: "Back to Guildhall" }).click();
  await expect(owner.getByText("invalid_client")).toBeVisible();
  await expectAccessible(owner);

  await button(owner, "Edit").click();
  await owner.getByLabel("Client secret").fill(clientSecret);
  await button(owner, "Save").click();
  await button(owner, "Test sign-in").click();
  await expect(owner.getByText("Last sign-in")).toBeVisible();
  await owner.getByRole("switch", { name: "Add people at their first sign-in" }).click();
  await expect
    .poll(async () => (await api.get("/orgs/acme/sso")).connection.createMembers)
    .toBe(true);
  await expectAccessible(owner);
});

test("a first sign-in makes a member, and leads where they were going", async () => {
  await developer.goto("/o/acme/skills");
  await developer.getByRole("link", { name: "Use single sign-on" }).click();
  await expect(developer.getByLabel("Organization")).toHaveValue("acme");
  await expectAccessible(developer);
  await button(developer, "Continue").click();
  await logInAtProvider(developer, "developer");
  await expect(developer.getByRole("heading", { name: "Skills", level: 1 })).toBeVisible();
  expect(await me(developer)).toMatchObject({
    ...DEVELOPER,
    orgs: [{ slug: "acme", role: "member" }],
  });

  await developer.goto("/account");
  await expect(developer.getByText("You came in by single sign-on")).toBeVisible();
  await expectAccessible(developer);
  await openTab("Accounts", DEVELOPER.email);
});

test("another tenant's provider gets nothing of a user by asserting their email", async ({
  browser,
}) => {
  await api.post("/orgs", { name: "Other", slug: "other" });
  const invitation = await api.post("/orgs/other/invitations", {
    email: "other@example.com",
    role: "owner",
  });
  await api.put("/orgs/other/sso", otherProvider.connection);
  await api.patch("/orgs/other/sso", { createMembers: true });
  await apiOf(server).post("/invitations/accept", {
    token: invitation.token,
    name: "Other owner",
    password: ADMIN.password,
  });
  await api.delete("/me/orgs/other");
  // The same subject and the same address as the platform admin has at Acme's provider.
  otherProvider.people.set("owner", { name: "Claimant", email: ADMIN.email, email_verified: true });

  const page = await visitor(browser, server);
  await page.goto("/sso?org=other");
  await button(page, "Continue").click();
  await logInAtProvider(page, "owner");
  await page.waitForURL("**/o/other");
  const claimant = await me(page);
  expect(claimant.id).not.toBe((await api.get("/me")).id);
  expect(claimant).toMatchObject({
    platformAdmin: false,
    emailVerified: false,
    orgs: [{ slug: "other", role: "member" }],
  });
  expect((await (await page.request.get("/api/v1/me/tokens")).json()).items).toEqual([]);
  expect((await page.request.get("/api/v1/platform/skills")).status()).toBe(403);
  await page.goto("/o/acme");
  await expect(page.getByText("Organization not found")).toBeVisible();
});

test("Require SSO leads a password to the provider, and leaves an owner a way back", async ({
  browser,
}) => {
  await openTab("Provider", "Who gets in");
  await owner.getByRole("switch", { name: "Require SSO" }).click();
  await expectAccessible(owner);
  await button(owner, "Require SSO").click();
  await expect(owner.getByRole("switch", { name: "Require SSO" })).toBeChecked();
  // The switch moves before the change is stored.
  await expect(() => expect(api.get("/orgs/acme")).rejects.toThrow(/sso_required/)).toPass();

  const page = await signedIn(browser, server);
  await page.goto("/o/acme/skills");
  await expect(page.getByText("Acme requires single sign-on")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Continue to the provider").click();
  await logInAtProvider(page, "owner");
  await expect(page.getByRole("heading", { name: "Skills", level: 1 })).toBeVisible();

  provider.intercept = (_path, response) => response.writeHead(503).end();
  const lockedOut = await signedIn(browser, server);
  await lockedOut.goto("/o/acme/sign-on");
  await button(lockedOut, "Continue to the provider").click();
  await expect(lockedOut.getByText("could not reach the identity provider")).toBeVisible();
  await button(lockedOut, "Enter without it").click();
  await lockedOut.getByLabel("Reason").fill("The provider is down");
  await lockedOut.getByLabel("Your password").fill(ADMIN.password);
  await expectAccessible(lockedOut);
  await button(lockedOut, "Enter").click();
  await expect(lockedOut.getByText("status 503")).toBeVisible();
  await lockedOut.getByRole("switch", { name: "Require SSO" }).click();
  await expect(() => api.get("/orgs/acme")).toPass();
  expect((await api.get("/orgs/acme/audit?action=sso.bypassed")).items).toMatchObject([
    { after: { reason: "The provider is down" } },
  ]);
  provider.intercept = undefined;
});

test("SCIM gives a workspace through a group, and deactivates for good", async () => {
  await openTab("SCIM", "No SCIM tokens yet");
  await button(owner, "New token").click();
  await owner.getByLabel("Name").fill("Directory");
  await button(owner, "Create token").click();
  const token = await owner.getByText(/^guild_scim_[\da-f]{48}$/).innerText();
  await expectAccessible(owner);
  await button(owner, "Done").click();
  async function scim(method, path, body) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/scim+json" };
    const response = await fetch(`${server.url}/api/scim/v2${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok).toBe(true);
    return response.json();
  }
  const { id } = await scim("POST", "/Users", {
    userName: DEVELOPER.email,
    displayName: DEVELOPER.name,
  });
  await scim("POST", "/Groups", { displayName: "Backend", members: [{ value: id }] });

  await openTab("Groups", "Backend");
  await button(owner, "Edit Backend").click();
  await owner.getByLabel("Access to Main").selectOption("Write");
  await expectAccessible(owner);
  await button(owner, "Save").click();
  await expect(owner.getByText("Main (write)")).toBeVisible();
  expect((await developer.request.get("/api/v1/orgs/acme/workspaces/main")).status()).toBe(200);

  await scim("PATCH", `/Users/${id}`, {
    Operations: [{ op: "Replace", path: "active", value: "False" }],
  });
  await developer.goto("/o/acme/skills");
  await expect(developer.getByText("Organization not found")).toBeVisible();
  await developer.goto("/sso?org=acme");
  await button(developer, "Continue").click();
  await expect(developer.getByText("Your access to this organization was ended")).toBeVisible();
  await expectAccessible(developer);
  await openTab("Directory", "deactivated");
});
