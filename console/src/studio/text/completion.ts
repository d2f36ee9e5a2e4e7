// Completes whole phrases, whose slots are then gone through with Tab.

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  clearSnippet,
  hasNextSnippetField,
  nextSnippetField,
  prevSnippetField,
  snippet,
  snippetKeymap,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type Command, type EditorView, keymap } from "@codemirror/view";
import type { Phrase } from "../../generated/editing";
import { ask } from "../server";

/** The whole file with an editor's text put in, and where that starts. */
export type DraftWith = (text: string) => { file: string; text: string; from: number };

export function wordingOf({ pieces }: Phrase): string {
  return pieces.map((own) => (own.type === "words" ? own.text : `‹${own.name}›`)).join("");
}

/** Slots are numbered, since two of one name would otherwise be typed together. */
function templateOf({ pieces }: Phrase): string {
  const parts = pieces.map((own, index) => {
    if (own.type === "words") return own.text.replace(/[{}]/g, "\\$&");
    const field = `\${${index + 1}:${own.name.replace(/[{}]/g, "")}}`;
    return own.wanted.type === "text" ? `"${field}"` : field;
  });
  return parts.join("") + (pieces.some((own) => own.type === "slot") ? "#{0}" : "");
}

/** Writes the phrase, and offers what can stand in its first slot. */
export function insertPhrase(view: EditorView, phrase: Phrase, from: number, to: number): void {
  snippet(templateOf(phrase))(view, null, from, to);
  if (!view.state.selection.main.empty) startCompletion(view);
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

const nextSlot: Command = (view) => {
  if (!hasNextSnippetField(view.state)) return false;
  nextSnippetField(view);
  if (!view.state.selection.main.empty) startCompletion(view);
  return true;
};

/** What is chosen in the list fills a slot that has been begun. One that has not is passed over. */
const fillSlot: Command = (view) => {
  const isFilled = view.state.selection.main.empty && acceptCompletion(view);
  return (isFilled && !view.state.selection.main.empty) || nextSlot(view) || isFilled;
};

export function phraseCompletion(draftWith: DraftWith): Extension {
  return [
    autocompletion({ override: [(context) => complete(context, draftWith)], icons: false, activateOnTypingDelay: 60 }),
    snippetKeymap.of([
      { key: "Tab", run: fillSlot, shift: prevSnippetField },
      { key: "Escape", run: clearSnippet },
    ]),
    Prec.high(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  ];
}
