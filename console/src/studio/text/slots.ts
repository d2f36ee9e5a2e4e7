// The slots of phrases that are still to be filled. Unlike the fields of CodeMirror's snippets, they can be nested.

import { startCompletion } from "@codemirror/autocomplete";
import { type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Phrase } from "../../generated/editing";

const SLOT = Decoration.mark({ class: "slot-to-fill" });
const addSlots = StateEffect.define<Range<Decoration>[]>();

/** A slot is done with as soon as anything is written in it. */
export const slots = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(own, { changes, effects }) {
    const kept = own.update({ filter: (from, to) => !changes.touchesRange(from, to) }).map(changes);
    return kept.update({ add: effects.flatMap((effect) => (effect.is(addSlots) ? effect.value : [])) });
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Selects the next or the last in the cursor's line, and offers what can stand there. Whether there is one. */
export function goToSlot(view: EditorView, direction: 1 | -1): boolean {
  const cursor = view.state.selection.main;
  const line = view.state.doc.lineAt(cursor.from);
  const found: { anchor: number; head: number }[] = [];
  view.state.field(slots).between(line.from, line.to, (from, to) => {
    if (direction > 0 ? from >= cursor.to : to <= cursor.from) found.push({ anchor: from, head: to });
  });
  const selection = found.at(direction > 0 ? 0 : -1);
  if (!selection) return false;
  view.dispatch({ selection });
  startCompletion(view);
  return true;
}

/** Writes it, and goes to the first slot that is then open, whether its own or one after it. */
export function insertPhrase(view: EditorView, { pieces }: Phrase, from: number, to: number): void {
  let insert = "";
  const added: Range<Decoration>[] = [];
  for (const piece of pieces) {
    if (piece.type === "words") insert += piece.text;
    else {
      const quote = piece.wanted.type === "text" ? '"' : "";
      const start = from + insert.length + quote.length;
      added.push(SLOT.range(start, start + piece.name.length));
      insert += quote + piece.name + quote;
    }
  }
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: added[0]?.from ?? from + insert.length },
    effects: addSlots.of(added),
    scrollIntoView: true,
    userEvent: "input.complete",
  });
  goToSlot(view, 1);
}
