// What every test starts with: a served scenario, and the trainer's desk open on it.

import { test as base, expect, type Page } from "@playwright/test";
import { routeBundle } from "./bundle";
import { type Edits, type Served, serve, serveStart } from "./served";

interface Fixtures {
  /** A folder in `examples/`. Change it, and `edits`, with `test.use`. */
  example: string;
  edits: Edits;
  served: Served;
  /** The program with no scenario, in place of `served`. */
  started: Awaited<ReturnType<typeof serveStart>>;
  desk: Page;
}

export const test = base.extend<Fixtures>({
  example: ["hospital-fire", { option: true }],
  edits: [{}, { option: true }],

  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    await routeBundle(context);
    await use(context);
    expect(faults).toEqual([]);
  },

  served: async ({ example, edits }, use) => {
    const served = await serve(example, edits);
    await use(served);
    await served.close();
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern
  started: async ({}, use) => {
    const started = await serveStart();
    await use(started);
    await started.close();
  },

  desk: async ({ served, page }, use) => {
    await page.goto(served.url);
    await expect(page.getByRole("timer")).toHaveText("00:00");
    await use(page);
  },
});

export { expect };
