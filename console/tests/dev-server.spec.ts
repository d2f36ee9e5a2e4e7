// The console's source, served for development against a running program.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { expect, test } from "./fixtures";

async function addressIn(printed: Readable): Promise<string> {
  for await (const line of createInterface(printed)) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error("npm run dev gave no address");
}

test("npm run dev follows a served run", async ({ served, page }) => {
  // In a group of its own, so that Vite ends with npm.
  const dev = spawn("npm", ["run", "dev"], {
    cwd: new URL("..", import.meta.url),
    env: { ...process.env, CALLBOARD_URL: served.url, FORCE_COLOR: undefined, NO_COLOR: "1" },
    stdio: ["ignore", "pipe", "inherit"],
    detached: true,
  });
  const ended = once(dev, "exit");
  try {
    await page.goto((await addressIn(dev.stdout)) + new URL(served.url).search);
    await expect(page.getByRole("timer")).toHaveText("00:00", { timeout: 60_000 });
    await served.command({ type: "step", seconds: 10 });
    await expect(page.getByRole("timer")).toHaveText("00:10");
  } finally {
    if (dev.exitCode === null) process.kill(-(dev.pid as number));
    await ended;
  }
});
