// The errors and warnings, kept up with the texts.

import { create } from "zustand";
import type { Document, Problem } from "../generated/editing";
import { onEdit, oneAtATime } from "./answers";
import { useDocuments } from "./documents";
import { ask, asRefused, type Refused } from "./server";

const RETRY_MS = 2000;

interface Checked {
  problems: Problem[];
  /** Those that the problems are of. */
  documents: Document[] | null;
  /** Why the texts could not be checked. */
  refusal: Refused | null;
}

export const useChecked = create<Checked>(() => ({ problems: [], documents: null, refusal: null }));

/** The errors near the last keystroke, and the texts that they are of, until all the problems are known. */
export const useGlanced = create<Omit<Checked, "refusal">>(() => ({ problems: [], documents: null }));

let keystroke: { file: string; at: number } | null = null;

/** Call it just before the edit. */
export function noteKeystroke(file: string, at: number): void {
  keystroke = { file, at };
}

async function glance(): Promise<void> {
  const [where, { documents }] = [keystroke, useDocuments.getState()];
  keystroke = null;
  if (where) useGlanced.setState({ problems: await ask({ type: "glance", ...where }), documents });
}

const check = oneAtATime(async () => {
  try {
    await glance();
    const { documents } = useDocuments.getState();
    const problems = await ask({ type: "problems" });
    useGlanced.setState({ problems: [], documents: null });
    useChecked.setState({ problems, documents, refusal: null });
  } catch (fault) {
    const refusal = asRefused(fault);
    useChecked.setState({ refusal });
    if (refusal.status === 0) setTimeout(check, RETRY_MS);
  }
});

/** Keeps the problems up to date, until what it returns is called. */
export function watchProblems(): () => void {
  check();
  return onEdit(check);
}

export function useProblems(): Problem[] {
  return useChecked((own) => own.problems);
}
