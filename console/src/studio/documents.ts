// The scenario's texts as they now are, with one history of undo and redo across them all.

import { create } from "zustand";
import type { Document, Draft } from "../generated/editing";
import { difference, inverseOf, type Splice, spliced, splicesOf, type TextChange } from "./splices";
import { EDITORS, type Tab, useStudio } from "./tabs";

export { addPicture, pictureUrl } from "./pictures";
export type { TextChange } from "./splices";

export interface Step {
  label: string;
  /** Where it was done. */
  tab: Tab;
  splices: Splice[];
}

interface Documents {
  documents: Document[];
  /** What each was edited from. A new file has none. */
  saved: Document[];
  past: Step[];
  future: Step[];
  /** That of the last step, while more may join it. */
  mergeKey: string | null;
}

const MOST_STEPS = 1000;

export const useDocuments = create<Documents>(() => ({
  documents: [],
  saved: [],
  past: [],
  future: [],
  mergeKey: null,
}));

export function named(documents: Document[], file: string): Document | undefined {
  return documents.find((own) => own.file === file);
}

export function textOf(file: string): string {
  return named(useDocuments.getState().documents, file)?.text ?? "";
}

export function useText(file: string): string {
  return useDocuments(({ documents }) => named(documents, file)?.text ?? "");
}

/** It is empty if that file is not one that can be edited. */
export function useFileOf(job: "plan" | "cast" | "manifest"): string {
  return useDocuments(({ documents }) => documents.find((own) => own.job === job)?.file ?? "");
}

export function unsavedOf({ documents, saved }: Documents): Document[] {
  return documents.filter(({ file, text }) => named(saved, file)?.text !== text);
}

/** Starts afresh from what is on disk. */
export function load(documents: Document[]): void {
  useDocuments.setState({ documents, saved: documents, past: [], future: [], mergeKey: null });
}

function applied(documents: Document[], splices: Splice[]): Document[] {
  const byFile = new Map(documents.map((own) => [own.file, own]));
  for (const splice of splices) {
    const own = byFile.get(splice.file) ?? { file: splice.file, job: "play", text: "", version: null };
    byFile.set(own.file, { ...own, text: spliced(own.text, splice) });
  }
  return [...byFile.values()];
}

/** One step of undo, or more of the last if that had the same `mergeKey`. A file that is not there is created. */
export function edit(label: string, changes: TextChange[], mergeKey?: string): void {
  editIn(useStudio.getState().tab, label, changes, mergeKey);
}

function editIn(tab: Tab, label: string, changes: TextChange[], mergeKey?: string): void {
  const splices = splicesOf(changes, textOf);
  if (splices.length === 0) return;
  useDocuments.setState((own) => {
    const last = mergeKey === own.mergeKey ? own.past.at(-1) : undefined;
    const step = { label, tab, splices: [...(last?.splices ?? []), ...splices] };
    return {
      documents: applied(own.documents, splices),
      past: [...own.past.slice(-MOST_STEPS, last && -1), step],
      future: [],
      mergeKey: mergeKey ?? null,
    };
  });
}

export function rewrite(label: string, drafts: Draft[], mergeKey?: string): void {
  const changes = drafts.map(({ file, text }) => ({ file, ...difference(textOf(file), text) }));
  edit(label, changes, mergeKey);
}

/** For a change that is made in no editor. Undoing it shows the editor of that file. */
export function replace(label: string, { file, job }: Document, text: string): void {
  editIn(EDITORS[job], label, [{ file, ...difference(textOf(file), text) }]);
}

/** A file that was never saved goes when its making is undone or discarded. */
function withoutUnmade(documents: Document[], saved: Document[]): Document[] {
  return documents.filter(({ file, text }) => text !== "" || named(saved, file));
}

export function discard(mine: Document): void {
  replace(`Discard the changes to ${mine.file}`, mine, named(useDocuments.getState().saved, mine.file)?.text ?? "");
  useDocuments.setState(({ documents, saved }) => ({ documents: withoutUnmade(documents, saved) }));
}

function travel(splices: Splice[], past: Step[], future: Step[]): void {
  useDocuments.setState(({ documents, saved }) => ({
    documents: withoutUnmade(applied(documents, splices), saved),
    past,
    future,
    mergeKey: null,
  }));
}

/** The step, as it was just applied. */
export function undo(): Step | undefined {
  const { past, future } = useDocuments.getState();
  const step = past.at(-1);
  if (!step) return undefined;
  const splices = inverseOf(step.splices);
  travel(splices, past.slice(0, -1), [...future, step]);
  return { ...step, splices };
}

export function redo(): Step | undefined {
  const { past, future } = useDocuments.getState();
  const step = future.at(-1);
  if (step) travel(step.splices, [...past, step], future.slice(0, -1));
  return step;
}
