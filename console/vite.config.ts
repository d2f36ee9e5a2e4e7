// Builds the files that the program embeds. In development, it passes the protocol on to a served run.

import { readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type ProxyOptions } from "vite";

const LICENCES = "licences.md";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The libraries' licences go at the end of the script, so that they travel with it. */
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

const PDF_FILES = { "pdf.js": "legacy/build/pdf.min.mjs", "pdf.worker.js": "legacy/build/pdf.worker.min.mjs" };

function pdfFile(path: string): string {
  const read = (own: string) => readFileSync(new URL(`node_modules/pdfjs-dist/${own}`, import.meta.url), "utf8");
  return `${read(path)}\n/*!\n${read("LICENSE").replaceAll("\r", "")}*/\n`;
}

/** PDF.js is as large as all the rest, so it has files of its own, which are fetched when a PDF is opened. */
const pdfBeside: Plugin = {
  name: "pdf-beside",
  generateBundle() {
    for (const [fileName, path] of Object.entries(PDF_FILES)) {
      this.emitFile({ type: "asset", fileName, source: pdfFile(path) });
    }
  },
  configureServer({ middlewares }) {
    for (const [fileName, path] of Object.entries(PDF_FILES)) {
      middlewares.use(`/${fileName}`, (_, response) =>
        response.setHeader("content-type", "text/javascript").end(pdfFile(path)),
      );
    }
  },
};

function proxyTo(served: string | undefined): Record<string, ProxyOptions> | undefined {
  if (!served) return undefined;
  const { hostname, origin } = new URL(served);
  if (!LOOPBACK.includes(hostname)) throw new Error(`CALLBOARD_URL must be on loopback, and ${hostname} is not`);
  return { "/api": { target: origin, ws: true, changeOrigin: true, headers: { origin } } };
}

export default defineConfig({
  plugins: [react(), foldLicences, pdfBeside],
  server: { host: "127.0.0.1", proxy: proxyTo(process.env.CALLBOARD_URL) },
  build: {
    outDir: "../crates/console/bundle",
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
