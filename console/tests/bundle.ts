// Stands the files in the folder that `CONSOLE_BUNDLE` names in for those that the program has embedded.

import { join } from "node:path";
import type { BrowserContext } from "@playwright/test";

export async function routeBundle(context: BrowserContext): Promise<void> {
  const folder = process.env.CONSOLE_BUNDLE;
  if (!folder) return;
  await context.route(
    (url) => ["/console.js", "/console.css", "/pdf.js", "/pdf.worker.js"].includes(url.pathname),
    (route) => route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }),
  );
}
