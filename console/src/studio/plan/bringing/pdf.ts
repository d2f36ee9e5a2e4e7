// Draws the pages of a PDF. The library is large, so it is served beside the console and fetched on first use.

import type { PDFDocumentProxy } from "pdfjs-dist";
import { Refused } from "../../server";
import { canvasOf } from "./files";

export type Pdf = PDFDocumentProxy;

function served(file: string): string {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  return new URL(`/${file}?${new URLSearchParams({ token })}`, location.origin).href;
}

export async function openPdf(file: File): Promise<Pdf> {
  const library: typeof import("pdfjs-dist") = await import(/* @vite-ignore */ served("pdf.js"));
  library.GlobalWorkerOptions.workerSrc = served("pdf.worker.js");
  const data = await file.arrayBuffer();
  // The page's policy allows neither WebAssembly nor eval.
  return library.getDocument({ data, useWasm: false, isEvalSupported: false }).promise.catch((fault) => {
    throw fault?.name === "PasswordException"
      ? new Refused(`${file.name} is locked with a password`, "save the page as a picture, or print it to a new PDF")
      : new Refused(`${file.name} cannot be read as a PDF`, "export it again, or save the page as a picture");
  });
}

/** Pages count from 1, and `turns` are quarters, clockwise. */
export async function drawPage(pdf: Pdf, number: number, turns: number, longestPx: number): Promise<HTMLCanvasElement> {
  const page = await pdf.getPage(number);
  const rotation = (page.rotate + 90 * turns) % 360;
  const { width, height } = page.getViewport({ scale: 1, rotation });
  const viewport = page.getViewport({ scale: (longestPx - 1) / Math.max(width, height), rotation });
  const canvas = canvasOf(viewport.width, viewport.height);
  await page.render({ canvas, viewport }).promise;
  return canvas;
}
