// Brings what has changed on disk into the editors, without losing anything of either.

import { applyPatch, structuredPatch } from "diff";
import { create } from "zustand";
import type { Document } from "../generated/editing";
import { named, replace, textOf, useDocuments } from "./documents";

/** What is on disk of each file that has changed both there and here. */
export const useConflicts = create<{ conflicts: Document[] }>(() => ({ conflicts: [] }));

const MOST_COMPARING_MS = 500;

function withOne(documents: Document[], one: Document): Document[] {
  return named(documents, one.file) ? documents.map((own) => (own.file === one.file ? one : own)) : [...documents, one];
}

function setConflict(file: string, theirs: Document | null): void {
  const { conflicts } = useConflicts.getState();
  if (named(conflicts, file)?.version === theirs?.version) return;
  useConflicts.setState({
    conflicts: theirs ? withOne(conflicts, theirs) : conflicts.filter((own) => own.file !== file),
  });
}

/** Counts the text here as edited from this, which the next save will therefore replace. */
export function rebase(theirs: Document, text = textOf(theirs.file)): void {
  useDocuments.setState(({ documents, saved }) => ({
    documents: withOne(documents, { ...theirs, text }),
    saved: withOne(saved, theirs),
  }));
  setConflict(theirs.file, null);
}

export function takeTheirs(theirs: Document): void {
  replace(`Take ${theirs.file} from the disk`, theirs, theirs.text);
  rebase(theirs);
}

/** With the changes of both, unless they are at the same place. */
export function mergedWith(theirs: Document): string | null {
  const base = named(useDocuments.getState().saved, theirs.file);
  if (!base) return null;
  const options = { context: 2, timeout: MOST_COMPARING_MS };
  const patch = structuredPatch("", "", base.text, textOf(theirs.file), "", "", options);
  return (patch && applyPatch(theirs.text, patch)) || null;
}

export function keepBoth(theirs: Document, merged: string): void {
  replace(`Keep both changes to ${theirs.file}`, theirs, merged);
  rebase(theirs);
}

/** The history's offsets hold only if every change to a file that it has touched is in it. */
function isInHistory(file: string): boolean {
  const { past, future } = useDocuments.getState();
  return [...past, ...future].some((step) => step.splices.some((own) => own.file === file));
}

/** Whether its text was taken. */
export function notice(theirs: Document): boolean {
  const { documents, saved } = useDocuments.getState();
  const [base, mine] = [named(saved, theirs.file), named(documents, theirs.file)];
  if (base?.text === theirs.text && base.version === theirs.version) setConflict(theirs.file, null);
  else if (base?.text === theirs.text || mine?.text === theirs.text) rebase(theirs);
  else if (mine?.text !== base?.text) setConflict(theirs.file, theirs);
  else {
    if (isInHistory(theirs.file)) takeTheirs(theirs);
    else rebase(theirs, theirs.text);
    return true;
  }
  return false;
}

/** One that is edited here stays, as a new file. */
function noticeGone(base: Document): void {
  const isEdited = textOf(base.file) !== base.text;
  if (!isEdited && isInHistory(base.file)) replace(`Remove ${base.file}, which is gone from the disk`, base, "");
  useDocuments.setState(({ documents, saved }) => ({
    documents: documents.flatMap((own) => (own.file !== base.file ? own : isEdited ? { ...own, version: null } : [])),
    saved: saved.filter((own) => own !== base),
  }));
}

/** Given all that is on disk. It returns the files whose texts it took. */
export function reconcile(onDisk: Document[]): string[] {
  for (const base of useDocuments.getState().saved) if (!named(onDisk, base.file)) noticeGone(base);
  for (const { file } of useConflicts.getState().conflicts) if (!named(onDisk, file)) setConflict(file, null);
  return onDisk.filter(notice).flatMap((own) => (own.job === "library" ? [] : own.file));
}
