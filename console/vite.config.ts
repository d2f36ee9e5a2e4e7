// Builds the three files that the program embeds. In development, it passes the protocol on to a served run.

import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type ProxyOptions } from "vite";

const LICENCES = "licences.md";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The program serves no fourth file, so the libraries' licences go at the end of the script. */
const foldLicences: Plugin = {
  name: "fold-licences",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const [script, licences] = [bundle["console.js"], bundle[LICENCES]];
      if (script?.type !== "chunk" || licences?.type !== "asset") return this.error("the licences were not gathered");
      script.code += `\n/*!\n${String(licences.source).replaceAll("*/", "* /").replaceAll("\r", "")}*/\n`;
      delete bundle[LICENCES];
    },
  },
};

function proxyTo(served: string | undefined): Record<string, ProxyOptions> | undefined {
  if (!served) return undefined;
  const { hostname, origin } = new URL(served);
  if (!LOOPBACK.includes(hostname)) throw new Error(`CALLBOARD_URL must be on loopback, and ${hostname} is not`);
  return { "/api": { target: origin, ws: true, changeOrigin: true, headers: { origin } } };
}

export default defineConfig({
  plugins: [react(), foldLicences],
  server: { host: "127.0.0.1", proxy: proxyTo(process.env.CALLBOARD_URL) },
  build: {
    outDir: "../crates/cli/console",
    emptyOutDir: true,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: 2000,
    license: { fileName: LICENCES },
    rolldownOptions: {
      output: { codeSplitting: false, entryFileNames: "console.js", assetFileNames: "console[extname]" },
    },
  },
});
