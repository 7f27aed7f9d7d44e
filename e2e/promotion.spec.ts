import { expect, test } from "@playwright/test";
import { startHttpServer } from "@/test/support/http";
import { apiOf, expectAccessible, publish, replaceText, setUp, signedIn } from "./support/product";
import { startServer } from "./support/server";

const OTHER_OWNER = {
  email: "owner@example.com",
  name: "Owner",
  password: "another long passphrase",
};
const ORIGINAL =
  "When the customs broker times out, requeue the declaration and tell the night desk.";
const GENERIC = "# Retries\n\nWait longer after each failed call, and stop after five.\n\n";
const FLAGGED = "Report lasting failures to oncall@mail.test.";

let server, api, admin, owner, agent;

test.describe.configure({ mode: "serial" });

test.beforeAll(async ({ browser }) => {
  server = await startServer({ env: { OUTBOUND_ALLOW: "127.0.0.1" } });
  ({ api } = await setUp(server));
  await api.post("/orgs", { name: "Quillmere Freight", slug: "quillmere" });
  const skill = {
    name: "Broker retries",
    category: "backend",
    description: "",
    instructions: ORIGINAL,
  };
  await publish(api, "/orgs/quillmere", (await api.post("/orgs/quillmere/skills", skill)).id);

  const { token } = await api.post("/orgs/acme/invitations", {
    email: OTHER_OWNER.email,
    role: "owner",
  });
  await apiOf(server).post("/invitations/accept", { ...OTHER_OWNER, token });
  agent = apiOf(
    server,
    (await api.post("/orgs/acme/workspaces/main/tokens", { name: "Agent" })).token,
  );
  admin = await signedIn(browser, server);
  owner = await signedIn(browser, server, OTHER_OWNER);
});
test.afterAll(() => server.stop());

const button = (page, name) => page.getByRole("button", { name, exact: true });
const textbox = (page, name) => page.getByRole("textbox", { name, exact: true });
const briefed = async () =>
  (await agent.post("/briefs", { intent: "Add a retry", categories: ["backend"] })).skills.map(
    ({ name }) => name,
  );

test("a rewrite is blocked once, fixed, flagged, ticked off and published", async () => {
  await admin.goto("/admin/promotions");
  await admin.getByRole("link", { name: "New promotion" }).click();
  const main = admin.getByRole("main");
  await expect(main.getByRole("link", { name: "Quillmere Freight" })).toBeVisible();
  await expectAccessible(admin);
  await main.getByRole("link", { name: "Quillmere Freight" }).click();
  await main.getByRole("link", { name: "Broker retries" }).click();

  await expect(textbox(admin, "Name")).toHaveValue("");
  await expect(admin.getByText("cannot recognise a paraphrased algorithm")).toBeVisible();
  const views = async () =>
    (await api.get("/orgs/quillmere/audit")).items.filter(
      ({ action }) => action === "skill.viewed_by_platform",
    );
  expect([await admin.getByText(ORIGINAL).count(), await views()]).toEqual([0, []]);
  await admin.getByText("do not paste it").click();
  await expect(admin.getByText(ORIGINAL)).toBeVisible();
  expect(await views()).toHaveLength(1);

  await textbox(admin, "Name").fill("Retrying failed calls");
  await admin.getByLabel("Category").selectOption("backend");
  await textbox(admin, "Description").fill("How to retry. Use when a remote call can fail.");
  await replaceText(
    textbox(admin, "Instructions"),
    `${GENERIC}QuillmereFreight does so. ${FLAGGED}`,
  );
  await admin.getByLabel("Tags", { exact: true }).fill("retry");
  await button(admin, "Scan and draft").click();

  const findings = admin.getByRole("list", { name: "Findings" });
  await expect(findings).toContainText("The source organization's name");
  await admin.reload();
  await expect(textbox(admin, "Instructions").locator("mark")).toHaveText([
    "QuillmereFreight",
    "oncall@mail.test",
  ]);
  await expectAccessible(admin);
  expect((await api.get("/platform/skills")).items).toEqual([]);

  await replaceText(textbox(admin, "Instructions"), GENERIC + FLAGGED);
  await button(admin, "Scan and draft").click();
  await admin.getByRole("link", { name: "Open the draft" }).click();
  await admin.getByRole("link", { name: "Leak scan" }).click();
  await expect(findings.getByRole("listitem")).toHaveText([/Flagged.*oncall@mail\.test/]);
  await expectAccessible(admin);

  await button(admin, "Promote to platform").click();
  const accept = admin.getByRole("button", { name: /^Accept: / });
  await expect(accept).toBeVisible();
  expect((await api.get("/orgs/acme/platform-skills")).items).toEqual([]);
  await accept.click();
  await expect(admin.getByText("workspaces can use this", { exact: true })).toBeVisible();
});

test("another organization sees it without its source, and gets it only after opting in", async () => {
  await owner.goto("/o/acme/skills");
  await owner.getByRole("link", { name: "Retrying failed calls" }).click();
  await expect(owner.getByText("Wait longer after each failed call")).toBeVisible();
  await expect(owner.getByRole("link", { name: "Leak scan" })).toHaveCount(0);
  expect(await owner.content()).not.toMatch(/quillmere/i);
  expect(await briefed()).toEqual([]);

  await owner.goto("/o/acme/w/main/skills");
  await owner.getByRole("switch", { name: "Use Retrying failed calls" }).click();
  await expect.poll(briefed).toEqual(["Retrying failed calls"]);
});

test("the admin area lists promotions, organizations and queues, and an owner can withdraw", async () => {
  await owner.goto("/o/acme/settings");
  await owner.getByRole("switch", { name: "Let platform admins consider our skills" }).click();
  await expect.poll(async () => (await api.get("/orgs/acme")).promotable).toBe(false);

  for (const [path, row] of [
    ["promotions", /Retrying failed calls\s*Blocked/],
    ["organizations", /Acme.*Withdrawn/],
    ["queues", /Publishing and scans/],
  ]) {
    await admin.goto(`/admin/${path}`);
    await expect(admin.getByRole("row", { name: row })).toBeVisible();
    await expectAccessible(admin);
  }
});

test("a failing webhook says why, and is delivered once its receiver is back", async () => {
  let status = 500;
  const receiver = await startHttpServer((_, response) => response.writeHead(status).end());
  await owner.goto("/o/acme/webhooks");
  await button(owner, "Add webhook").click();
  await textbox(owner, "Address").fill("not an address");
  await button(owner, "Save").click();
  await expect(owner.getByText("starts with https://")).toBeVisible();
  await expectAccessible(owner);
  await textbox(owner, "Address").fill(`${receiver.url}/hook`);
  await button(owner, "Save").click();
  await expect(owner.getByText(/^whsec_/)).toBeVisible();
  await button(owner, "Done").click();

  await button(owner, "Send test").click();
  await expect(owner.getByText("The receiver answered 500.")).toBeVisible();
  await owner.getByText("Delivery log").click();
  status = 200;
  await button(owner, "Send again").click();
  await expect(owner.getByText("Delivered", { exact: true })).toHaveCount(2);
  await expectAccessible(owner);
  await receiver.stop();
});
