// Answers that keep up with the texts.

import { useEffect, useMemo, useState } from "react";
import type { Question } from "../generated/editing";
import { useDocuments } from "./documents";
import { type Answers, ask, asRefused } from "./server";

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

export function onEdit(listen: () => void): () => void {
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

export function reportRefusal(fault: unknown): void {
  console.warn(asRefused(fault).message);
}
