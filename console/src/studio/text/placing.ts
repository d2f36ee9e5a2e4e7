// Puts a phrase from the palette into the text, at the cursor or where it is dropped.

import { EditorView } from "@codemirror/view";
import type { Phrase } from "../../generated/editing";
import { wordingOf } from "./completion";
import { insertPhrase } from "./slots";

let dragged: Phrase | null = null;

export function beginDrag(data: DataTransfer, phrase: Phrase): void {
  dragged = phrase;
  data.setData("text/plain", wordingOf(phrase));
}

/** With a space between it and any word beside it. */
export function place(view: EditorView, phrase: Phrase, from: number, to: number): void {
  const space = (isNeeded: boolean) => (isNeeded ? [{ type: "words" as const, text: " " }] : []);
  const before = space(from > 0 && /[^\s(<]/.test(view.state.sliceDoc(from - 1, from)));
  const after = space(/[\p{L}\p{N}-]/u.test(view.state.sliceDoc(to, to + 1)));
  view.focus();
  insertPhrase(view, { ...phrase, pieces: [...before, ...phrase.pieces, ...after] }, from, to);
}

export const phraseDrops = EditorView.domEventHandlers({
  drop(event, view) {
    if (!dragged || event.dataTransfer?.getData("text/plain") !== wordingOf(dragged)) return false;
    const at = view.posAtCoords(event, false);
    const word = view.state.wordAt(at);
    const end = word && at > word.from ? word.to : at;
    place(view, dragged, end, end);
    return true;
  },
});
