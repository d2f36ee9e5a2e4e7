// Colours the text in sight with the server's marks. They move with each edit until newer ones come.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Mark } from "../../generated/editing";
import { oneAtATime } from "../answers";
import { useChecked } from "../checking";
import { textOf } from "../documents";
import { ask } from "../server";
import { changesSince } from "./mirror";

/** Characters beyond each end of what is drawn, so that a little scrolling finds them coloured. */
const MARGIN = 4000;

const setMarks = StateEffect.define<DecorationSet>();

const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (own, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? own.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function decorationsOf(all: Mark[], length: number): DecorationSet {
  const ranges = all
    .filter(({ from, to }) => from < to && to <= length)
    // What is typed at the end of a word is most often more of that word.
    .map(({ from, to, style }) => Decoration.mark({ class: `mark-${style}`, inclusiveEnd: true }).range(from, to));
  return Decoration.set(ranges, true);
}

export function highlighting(file: string): Extension {
  const asker = ViewPlugin.define((view) => {
    let [covered, isGone] = [{ from: 0, to: 0 }, false];
    const refresh = oneAtATime(async () => {
      if (isGone) return;
      const text = textOf(file);
      covered = {
        from: Math.max(0, view.viewport.from - MARGIN),
        to: Math.min(text.length, view.viewport.to + MARGIN),
      };
      const answer = await ask({ type: "marks", file, ...covered }).catch(() => null);
      if (!answer || isGone) return;
      view.dispatch({ effects: setMarks.of(decorationsOf(answer, text.length).map(changesSince(text, file))) });
    });
    // After an edit the problems matter more, so the marks wait for them.
    const stop = useChecked.subscribe((now, before) => now.documents !== before.documents && refresh());
    refresh();
    return {
      update({ docChanged, viewportChanged, view: { viewport } }) {
        if (viewportChanged && !docChanged && (viewport.from < covered.from || viewport.to > covered.to)) refresh();
      },
      destroy() {
        isGone = true;
        stop();
      },
    };
  });
  return [marks, asker];
}
