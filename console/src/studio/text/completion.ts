// Completes whole phrases, whose slots are then gone through with Tab.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { Phrase } from "../../generated/editing";
import { ask } from "../server";
import { goToSlot, insertPhrase, slots } from "./slots";

/** The whole file with an editor's text put in, and where that starts. */
export type DraftWith = (text: string) => { file: string; text: string; from: number };

export function wordingOf({ pieces }: Phrase): string {
  return pieces.map((own) => (own.type === "words" ? own.text : `‹${own.name}›`)).join("");
}

async function complete(context: CompletionContext, draftWith: DraftWith): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  if (!explicit && !context.matchBefore(/[^\s:"]\s?$/)) return null;
  // A slot's name is selected until it is filled, and is no part of what is being written.
  const { file, text, from } = draftWith(state.sliceDoc(0, pos) + state.sliceDoc(state.selection.main.to));
  const suggestions = await ask({ type: "suggestions", file, at: from + pos }, [{ file, text }]).catch(() => []);
  const own = suggestions.filter((suggestion) => suggestion.from >= from);
  // Enter must end a line that is whole.
  const isWhole = own.some(({ from: start, phrase }) => wordingOf(phrase) === state.sliceDoc(start - from, pos));
  if (own.length === 0 || (isWhole && !explicit)) return null;
  const options = own.map(
    ({ from: start, phrase }): Completion => ({
      label: wordingOf(phrase),
      detail: phrase.group,
      info: phrase.comment ?? undefined,
      apply: (view) => insertPhrase(view, phrase, start - from, view.state.selection.main.to),
    }),
  );
  return { from: Math.min(...own.map((suggestion) => suggestion.from - from)), options, filter: false };
}

/** It takes what is chosen in the list, unless the slot has not been begun, which is then passed over. */
const onward: Command = (view) =>
  (view.state.selection.main.empty && acceptCompletion(view)) || goToSlot(view, 1) || acceptCompletion(view);

export function phraseCompletion(draftWith: DraftWith): Extension {
  return [
    autocompletion({ override: [(context) => complete(context, draftWith)], icons: false, activateOnTypingDelay: 60 }),
    slots,
    Prec.high(keymap.of([{ key: "Tab", run: onward, shift: (view) => goToSlot(view, -1) }])),
  ];
}
