import { defineConfig } from "@playwright/test";
import { findChromium } from "./test/services/programs";

const executablePath = findChromium();

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  globalSetup: "./e2e/support/build.ts",
  outputDir: `test-results/${process.env.NEXT_DIST_DIR ?? ""}`,
  // Each file starts a whole product, and Next allows one dev server for a build folder.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  // Nothing is timed here: the limits only end a hang, so they leave room for a busy machine.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    // A toast that is fading has colours that axe would judge.
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    trace: "retain-on-failure",
    // Where the system has no Chromium, this is Playwright's own, in its full build.
    channel: "chromium",
    launchOptions: { executablePath },
  },
});
