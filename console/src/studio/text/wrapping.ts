// Wraps a long line so that the rest of it hangs further in than its start, and is not taken for a line of its own.

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { TAB_WIDTH, widthOf } from "../play/outline";

const HANG = 6;
/** CodeMirror's own padding of a line. */
const PADDING_PX = 6;

const hanging = new MatchDecorator({
  regexp: /^([ \t]*)\S/g,
  decorate(add, from, _, [, indent = ""]) {
    // Tab stops are counted from the padding, which must therefore be a whole number of them.
    const depth = widthOf(indent) + (indent.includes("\t") ? 2 * TAB_WIDTH : HANG);
    const style = `padding-left: calc(${depth}ch + ${PADDING_PX}px); text-indent: -${depth}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      decorations: hanging.createDeco(view),
      update({ docChanged, viewportChanged }: ViewUpdate) {
        if (docChanged || viewportChanged) this.decorations = hanging.createDeco(view);
      },
    }),
    { decorations: (own) => own.decorations },
  ),
];
