// Keeps unsaved work in the browser, so that it outlasts a reload of the page, and warns before the page is left.

import * as database from "idb-keyval";
import type { Document } from "../generated/editing";
import { reconcile } from "./disk";
import { load, named, replace, unsavedOf, useDocuments } from "./documents";
import { addPicture, usePictures } from "./pictures";

interface Kept {
  mine: Document;
  base: Document | null;
}

const REST_MS = 500;

function keptUnder(key: string): Kept[] {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

function keep(key: string): void {
  const own = useDocuments.getState();
  const kept = unsavedOf(own).map((mine): Kept => ({ mine, base: named(own.saved, mine.file) ?? null }));
  try {
    sessionStorage.removeItem(key);
    if (kept.length > 0) sessionStorage.setItem(key, JSON.stringify(kept));
  } catch (fault) {
    // Storage may be full or forbidden. There is still the warning on leaving.
    console.warn(fault);
  }
}

/** Loads what is on disk with any unsaved work over it, and keeps that from now on. Whether there was any. */
export async function loadWithStash(folder: string, onDisk: Document[]): Promise<boolean> {
  const key = `callboard ${folder}`;
  const kept = keptUnder(key);
  const basesOf = (own: Document) => kept.find(({ mine }) => mine.file === own.file) ?? { base: own };
  load(onDisk.flatMap((own) => basesOf(own).base ?? []));
  for (const { mine } of kept) replace(`Change ${mine.file}`, mine, mine.text);
  reconcile(onDisk);
  if (kept.length > 0) {
    const pictures = await database.get<Map<string, Blob>>(key).catch(console.warn);
    for (const [file, picture] of pictures ?? []) addPicture(file, picture);
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  useDocuments.subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => keep(key), REST_MS);
  });
  usePictures.subscribe(({ unsaved }) => void database.set(key, unsaved).catch(console.warn));
  addEventListener("beforeunload", (event) => {
    keep(key);
    if (unsavedOf(useDocuments.getState()).length > 0) event.preventDefault();
  });
  return kept.length > 0;
}
