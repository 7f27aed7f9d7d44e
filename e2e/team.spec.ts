import { expect, test } from "@playwright/test";
import { apiOf, expectAccessible, replaceText, setUp, signedIn } from "./support/product";
import { startServer } from "./support/server";

const TRIMMED =
  "# Flaky tests\n\nQuarantine a flaky test the same day, and name its owner in the ticket.";
const WORK = { intent: "Fix the flaky checkout test", categories: ["testing"] };

let server, admin, member, viewer, agents;

test.beforeAll(async ({ browser }) => {
  server = await startServer();
  const { api, O } = await setUp(server);
  await api.post(`${O}/workspaces`, { name: "Other", slug: "other" });

  async function join(role, access?) {
    const person = {
      email: `team-${role}@example.com`,
      name: `The ${role}`,
      password: "a long team passphrase",
    };
    const workspaces = access && [{ slug: "main", access }];
    const { token } = await api.post(`${O}/invitations`, { email: person.email, role, workspaces });
    await apiOf(server).post("/invitations/accept", { ...person, token });
    return signedIn(browser, server, person);
  }
  async function agentOf(workspace) {
    return apiOf(
      server,
      (await api.post(`${O}/workspaces/${workspace}/tokens`, { name: "Agent" })).token,
    );
  }
  [admin, member, viewer] = [
    await join("admin"),
    await join("member", "write"),
    await join("viewer", "read"),
  ];
  agents = [await agentOf("main"), await agentOf("other")];
});
test.afterAll(() => server.stop());

const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Whether each of the two workspaces' agents gets the trimmed text. */
const briefed = () =>
  Promise.all(
    agents.map(async (agent) => (await agent.post("/briefs", WORK)).text.includes(TRIMMED)),
  );

async function expectRefused(control, capability) {
  await expect(control).toBeDisabled();
  await expect(control).toHaveAccessibleDescription(new RegExp(capability));
}

async function openMarketplace(page) {
  await page.goto("/o/acme/skills?q=flaky-tests");
  await expect(page.getByText("available", { exact: true })).toBeVisible();
  await expectAccessible(page);
}

test("a member trims a template, an admin publishes it, and one workspace switches it off", async () => {
  await openMarketplace(viewer);
  await expectRefused(button(viewer, "Use this"), "skill.propose");

  await openMarketplace(member);
  await button(member, "Use this").click();
  await expect(member.getByText(/Read it, trim it/)).toBeVisible();
  await member.getByRole("link", { name: "Open the draft" }).click();
  await replaceText(member.getByRole("textbox", { name: "Instructions", exact: true }), TRIMMED);
  await button(member, "Save draft").click();
  await member.waitForURL(/skills\/skl_\w+$/);
  await expect(member.getByText("draft — not injected")).toBeVisible();
  await expectRefused(button(member, "Publish"), "skill.publish");
  expect(await briefed()).toEqual([false, false]);

  await admin.goto(member.url());
  await button(admin, "Publish").click();
  await expect(admin.getByText("active", { exact: true })).toBeVisible();
  await expectAccessible(admin);
  expect(await briefed()).toEqual([true, true]);

  const skillSwitch = (page) => page.getByRole("switch", { name: /^Use .*flak/i });
  const preview = `/o/acme/w/main/skills/injected?intent=${WORK.intent}&category=testing`;
  await viewer.goto("/o/acme/w/main/skills");
  await expectRefused(skillSwitch(viewer), "workspace.update");
  await viewer.goto(preview);
  await expect(viewer.getByText("Quarantine a flaky test the same day")).toBeVisible();

  await member.goto("/o/acme/w/main/skills");
  await skillSwitch(member).click();
  await expect(member.getByRole("listitem").getByText("off here", { exact: true })).toBeVisible();
  await expectAccessible(member);
  expect(await briefed()).toEqual([false, true]);

  await viewer.goto("/o/acme/w/main/skills");
  await expect(viewer.getByText("0 of 1 approved skill")).toBeVisible();
  await member.getByRole("switch", { name: "Use everything the organization approves" }).click();
  await expect.poll(briefed).toEqual([true, true]);
});
