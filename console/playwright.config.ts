// Runs the tests one at a time, in the Chromium that is on the PATH.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // Without a graphics card the stage is drawn in software, and the machine may be busy with other work.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1280, height: 720 }, actionTimeout: 20_000, screenshot: "only-on-failure" },
});
