import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { startMailbox } from "@/test/support/mailbox";
import { ADMIN, expectAccessible, setUp, signedIn, visitor } from "./support/product";
import { startServer } from "./support/server";

test.describe.configure({ mode: "serial" });

const PASSWORD = "another long passphrase";

let server, mailbox, api, owner, member, viewer;
const secrets = [];

test.beforeAll(async ({ browser }) => {
  mailbox = await startMailbox();
  // Embedded, because that is where an operator's command has to share the database.
  const env = { SMTP_URL: mailbox.url, OPEN_SIGNUP: "true", LOG_LEVEL: "debug" };
  server = await startServer({ engine: "embedded", env });
  ({ api } = await setUp(server));
  owner = await signedIn(browser, server);
});
test.afterAll(async () => {
  await server?.stop();
  await mailbox?.stop();
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });
const row = (email) => owner.getByRole("row").filter({ hasText: email });

async function openLink(browser, url) {
  secrets.push(url.split("#")[1]);
  const page = await visitor(browser, server);
  await page.goto(url);
  return page;
}

async function mailedLink(email, page) {
  const find = () => mailbox.to(email).findLast(({ url }) => url?.includes(page))?.url;
  await expect.poll(find).toBeDefined();
  return find();
}

async function join(page, name) {
  await field(page, "Your name").fill(name);
  await field(page, "Password").fill(PASSWORD);
  await expectAccessible(page);
  await button(page, "Create account and join").click();
  await page.waitForURL("**/o/acme");
}

async function manage(name, action) {
  await button(owner, `Manage ${name}`).click();
  await owner.getByRole("menuitem", { name: action }).click();
}

test("an invitation by link works once", async ({ browser }) => {
  await owner.goto("/o/acme/people");
  await button(owner, "Invite").click();
  await field(owner, "Email").fill("member@example.com");
  await field(owner, "Email the invitation").uncheck();
  await field(owner, "Access to Main").selectOption("Write");
  await expectAccessible(owner);
  await button(owner, "Create invitation").click();
  const url = await owner.getByRole("dialog").locator("code").innerText();
  await expectAccessible(owner);
  await button(owner, "Done").click();
  await expect(row("member@example.com")).toContainText("Link only");

  member = await openLink(browser, url);
  await join(member, "Member");
  await member.goto(url);
  await expect(member.getByRole("heading", { name: "This link does not work" })).toBeVisible();
  await expectAccessible(member);
});

test("an invitation by email says that it was sent, and verifies the address", async ({
  browser,
}) => {
  await api.post("/orgs/acme/invitations", { email: "unknown@example.com", role: "admin" });
  await button(owner, "Invite").click();
  await field(owner, "Email").fill("viewer@example.com");
  await owner.getByRole("radio", { name: "Viewer" }).check();
  await expect(field(owner, "Access to Main").locator("option")).toHaveText(["No access", "Read"]);
  await button(owner, "Create invitation").click();
  await button(owner, "Done").click();
  await expect(row("viewer@example.com")).toContainText("Email sent");
  await expect(row("unknown@example.com")).toContainText("Email refused");
  await expectAccessible(owner);
  await button(owner, "Revoke the invitation for unknown@example.com").click();
  await button(owner, "Revoke").click();
  await expect(owner.getByText("unknown@example.com")).toHaveCount(0);

  viewer = await openLink(browser, await mailedLink("viewer@example.com", "/invite"));
  await join(viewer, "Viewer");
  await owner.getByRole("link", { name: "Members" }).click();
  await expect(row("member@example.com")).toContainText("not verified");
  await expect(row("viewer@example.com")).not.toContainText("not verified");
  await expectAccessible(owner);
});

test("a change of role and access applies at once, and the last owner stays", async () => {
  await member.goto("/o/acme/people");
  await expect(member.getByText("Owners and admins manage people")).toBeVisible();
  await expectAccessible(member);

  await manage("Viewer", "Change role and access");
  await owner.getByRole("radio", { name: "Member" }).check();
  await field(owner, "Access to Main").selectOption("Write");
  await button(owner, "Save").click();
  await expect(row("viewer@example.com")).toContainText("Main (write)");
  const workspace = await viewer.request.get("/api/v1/orgs/acme/workspaces/main");
  expect((await workspace.json()).capabilities).toContain("workspace.update");

  await manage(ADMIN.name, "Change role and access");
  await owner.getByRole("radio", { name: "Admin" }).check();
  await button(owner, "Save").click();
  await expect(owner.getByRole("dialog")).toContainText("always keeps an owner");
  await expectAccessible(owner);
  await button(owner, "Cancel").click();
});

test("a password is reset by email, which ends the old sign-in", async ({ browser }) => {
  const page = await visitor(browser, server);
  await page.goto("/sign-in");
  await page.getByRole("link", { name: "Forgot your password?" }).click();
  await expect(button(page, "Email me a link")).toBeVisible();
  await field(page, "Email").fill("viewer@example.com");
  await button(page, "Email me a link").click();
  await expect(page.getByText("Check your email")).toBeVisible();
  await expectAccessible(page);

  await page.goto(await mailedLink("viewer@example.com", "/reset-password"));
  await field(page, "New password").fill(`new ${PASSWORD}`);
  await expectAccessible(page);
  await button(page, "Set password and sign in").click();
  await page.waitForURL("**/o/acme");
  expect((await viewer.request.get("/api/v1/me")).status()).toBe(401);
});

test("an operator resets a password while the product runs", async ({ browser }) => {
  const { stdout } = await promisify(execFile)(
    "npm",
    ["run", "-s", "reset-password", "--", "member@example.com"],
    { env: { ...process.env, DATABASE_URL: "", APP_URL: "", ...server.settings } },
  );
  member = await openLink(browser, /^http\S+$/m.exec(stdout)[0]);
  await field(member, "New password").fill(`new ${PASSWORD}`);
  await button(member, "Set password and sign in").click();
  await member.waitForURL("**/o/acme");
});

test("a person edits their account, verifies their address and leaves", async () => {
  await member.goto("/account");
  await field(member, "Name").fill("=Member");
  await expectAccessible(member);
  await button(member, "Save name").click();
  await expect(member.getByText("Name saved")).toBeVisible();
  await field(member, "Current password").fill("not the password");
  await field(member, "New password").fill(PASSWORD);
  await button(member, "Change password").click();
  await expect(member.getByText("That is not your current password.")).toBeVisible();
  await field(member, "Current password").fill(`new ${PASSWORD}`);
  await button(member, "Change password").click();
  await expect(member.getByText("Password changed")).toBeVisible();

  await button(member, "Send verification link").click();
  await member.goto(await mailedLink("member@example.com", "/verify-email"));
  await button(member, "Verify address").click();
  await expect(member.getByRole("heading", { name: "Address verified" })).toBeVisible();
  await expectAccessible(member);

  await member.goto("/account");
  await button(member, "Leave Acme").click();
  await expectAccessible(member);
  await button(member, "Leave").click();
  await expect(member.getByText("You are in no organization")).toBeVisible();
});

test("someone signs up, joins while signed in, and is removed", async ({ browser }) => {
  const email = "newcomer@example.com";
  const page = await visitor(browser, server);
  await page.goto("/sign-up");
  await field(page, "Email").fill(email);
  await button(page, "Email me a link").click();
  await page.goto(await mailedLink(email, "/sign-up"));
  await field(page, "Your name").fill("Newcomer");
  await field(page, "Password").fill(PASSWORD);
  await expectAccessible(page);
  await button(page, "Create account").click();
  await page.waitForURL(`${server.url}/`);
  await expect(page.getByText("You are not in an organization yet")).toBeVisible();

  await page.goto((await api.post("/orgs/acme/invitations", { email, role: "viewer" })).url);
  await button(page, "Accept invitation").click();
  await page.waitForURL("**/o/acme");

  await owner.reload();
  await manage("Newcomer", "Remove");
  await button(owner, "Remove").click();
  await expect(owner.getByText(email)).toHaveCount(0);
  await page.reload();
  await expect(page.getByText("Organization not found")).toBeVisible();
});

test("the audit log tells it in words, keeps filters in the address, and exports", async () => {
  const events = owner.getByRole("list", { name: "Audit events" }).getByRole("listitem");
  await owner.goto("/o/acme/audit");
  await expect(events.filter({ hasText: "Member updated" })).toContainText(
    /Role: Viewer\s+changed to\s+Member/,
  );
  await expectAccessible(owner);

  await field(owner, "Action").selectOption("Member left");
  await field(owner, "Actor").fill("member@example.com");
  await field(owner, "From").fill("2020-01-01");
  await owner.waitForURL(({ searchParams }) => searchParams.size === 3);
  await owner.reload();
  await expect(events).toHaveText([/Member left/]);

  await button(owner, "Export").click();
  const download = owner.waitForEvent("download");
  await owner.getByRole("menuitem", { name: "CSV" }).click();
  const rows = (await readFile(await (await download).path(), "utf8")).trimEnd().split("\r\n");
  expect(rows.slice(1)).toEqual([expect.stringContaining(`"member.left","'=Member"`)]);

  await owner.goto("/admin/audit?actor=operator");
  await expect(events).toHaveText([/User reset link made/]);
  await expectAccessible(owner);
});

test("no link's secret reaches the server's log", () => {
  expect(secrets).toHaveLength(3);
  for (const secret of secrets) expect(server.output()).not.toContain(secret);
});
