import { expect, test } from "@playwright/test";
import { setUp, signedIn } from "./support/product";
import { startServer } from "./support/server";

let server;
test.beforeAll(async () => {
  server = await startServer();
  await setUp(server);
});
test.afterAll(() => server.stop());

/** In the page: changes the two dates in turn, and lists each address that lacks a change. */
async function changeDatesQuickly(inputs) {
  const { set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
  const wanted = new URLSearchParams();
  const wrong = new Set();
  for (let turn = 0; turn < 60; turn++) {
    const [input, day] = [inputs[turn % 2], `${2001 + turn}-01-01`];
    set.call(input, day);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    wanted.set(turn % 2 ? "to" : "from", day);
    // Pauses of several lengths, so that some end while the change is being drawn.
    for (let wait = 0; wait <= turn % 7; wait++) {
      await new Promise((resolve) => setTimeout(resolve));
      const found = new URLSearchParams(location.search);
      if ([...wanted].some(([name, value]) => found.get(name) !== value)) wrong.add(`${found}`);
    }
  }
  return [...wrong];
}

test("a filter that is changed while another is being drawn stays in the address", async ({
  browser,
}) => {
  const page = await signedIn(browser, server);
  await page.goto("/o/acme/audit");
  await expect(page.getByRole("list", { name: "Audit events" })).toBeVisible();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Emulation.setCPUThrottlingRate", { rate: 10 });

  const dates = page.locator("input[type=date]");
  expect(await dates.evaluateAll(changeDatesQuickly)).toEqual([]);
  await expect(dates.first()).toHaveValue("2059-01-01");
  await expect(dates.last()).toHaveValue("2060-01-01");

  await page.getByRole("link", { name: "Home", exact: true }).click();
  await expect(page).toHaveURL("/o/acme");
  await page.goBack();
  await expect(dates.last()).toHaveValue("2060-01-01");
});
