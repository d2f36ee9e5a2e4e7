// Finds the system's Chromium, and keeps it off the network.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);
if (!executablePath) throw new Error("there is no chromium on the PATH");

export const launchOptions = {
  executablePath,
  args: [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
};
