// Questions about a text that has not been written yet.

import { useCallback, useEffect, useState } from "react";
import type { Phrase, Wanted } from "../../generated/editing";
import { textOf } from "../documents";
import { ask, asRefused, type Refused } from "../server";
import { glossed } from "./glosses";

/** Where a line is to stand: under the line numbered `under`, in this text of the file. */
export interface Setting {
  file: string;
  text: string;
  under: number;
}

export interface Asked<T> {
  /** That of an earlier request, until `isFresh`. */
  answer: T | null;
  refusal: Refused | null;
  isFresh: boolean;
}

/** Makes the request whenever it is another function, once it has stayed the same for `restMs`. */
export function useAsked<T>(request: () => Promise<T>, restMs = 0): Asked<T> {
  const [last, setLast] = useState<{ request?: unknown; answer: T | null; refusal: Refused | null }>({
    answer: null,
    refusal: null,
  });
  useEffect(() => {
    let isWanted = true;
    const settle = (answer: T | null, refusal: Refused | null) => isWanted && setLast({ request, answer, refusal });
    const timer = setTimeout(() => {
      request().then(
        (answer) => settle(answer, null),
        (fault) => settle(null, asRefused(fault)),
      );
    }, restMs);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [request, restMs]);
  return { answer: last.answer, refusal: last.refusal, isFresh: last.request === request };
}

export async function choices({ file, text, under }: Setting, wanted: Wanted): Promise<Phrase[]> {
  const phrases = await ask({ type: "choices", file, under, wanted }, text === textOf(file) ? [] : [{ file, text }]);
  return phrases.map(glossed);
}

/** It asks only once for each thing that is wanted, and takes a refusal for no phrases. */
export function offerer(setting: Setting): (wanted: Wanted) => Promise<Phrase[]> {
  const asked = new Map<string, Promise<Phrase[]>>();
  return (wanted) => {
    const key = JSON.stringify(wanted);
    const phrases = asked.get(key) ?? choices(setting, wanted).catch(() => []);
    asked.set(key, phrases);
    return phrases;
  };
}

export function useChoices({ file, text, under }: Setting, wanted: Wanted): Asked<Phrase[]> {
  const json = JSON.stringify(wanted);
  return useAsked(useCallback(() => choices({ file, text, under }, JSON.parse(json)), [file, text, under, json]));
}
