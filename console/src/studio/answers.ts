// Answers that keep up with the texts.

import { useEffect, useMemo, useState } from "react";
import { create } from "zustand";
import type { Catalogue, Document, Problem, Question } from "../generated/editing";
import { useDocuments } from "./documents";
import { type Answers, ask, asRefused, type Refused } from "./server";

const RETRY_MS = 2000;
/** The catalogue is long, and would hold up the problems if it were asked for at every keystroke. */
const CATALOGUE_REST_MS = 250;

/** It runs one at a time. Calls that come meanwhile are served by one more run. */
export function oneAtATime(work: () => Promise<void>): () => void {
  let [isBusy, isDue] = [false, false];
  return async () => {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}

function onEdit(listen: () => void): () => void {
  return useDocuments.subscribe((now, before) => now.documents !== before.documents && listen());
}

/** It is asked again whenever a text or the question changes. The last answer is kept meanwhile, or if it is refused. */
export function useAnswer<Q extends Question>(question: Q | null): Answers[Q["type"]] | null {
  const [last, setLast] = useState<{ type: string; answer: Answers[Q["type"]] } | null>(null);
  const asker = useMemo(() => {
    const own = {
      question: null as Q | null,
      ask: oneAtATime(async () => {
        const { question } = own;
        if (question) await ask(question).then((answer) => setLast({ type: question.type, answer }), reportRefusal);
      }),
    };
    return own;
  }, []);
  const json = JSON.stringify(question);
  useEffect(() => {
    asker.question = JSON.parse(json);
    asker.ask();
    const stop = onEdit(asker.ask);
    return () => {
      asker.question = null;
      stop();
    };
  }, [asker, json]);
  return last && last.type === question?.type ? last.answer : null;
}

function reportRefusal(fault: unknown): void {
  console.warn(asRefused(fault).message);
}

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

const useCatalogued = create<{ catalogue: Catalogue | null; documents: Document[] | null }>(() => ({
  catalogue: null,
  documents: null,
}));

const catalogue = oneAtATime(async () => {
  const { documents } = useDocuments.getState();
  if (documents === useCatalogued.getState().documents) return;
  await ask({ type: "catalogue" }).then((catalogue) => useCatalogued.setState({ catalogue, documents }), reportRefusal);
});

export function useCatalogue(): Catalogue | null {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    catalogue();
    const stop = onEdit(() => {
      clearTimeout(timer);
      timer = setTimeout(catalogue, CATALOGUE_REST_MS);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, []);
  return useCatalogued((own) => own.catalogue);
}

/** The text that the catalogue's offsets are in, which may be a moment older than the present one. */
export function cataloguedText(file: string): string {
  return useCatalogued.getState().documents?.find((own) => own.file === file)?.text ?? "";
}
