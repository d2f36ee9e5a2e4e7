// The CodeMirror view of a file, which is made afresh each time and goes back to where it was left.

import type { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type RefObject, useEffect, useLayoutEffect, useState } from "react";
import type { Job, Place } from "../../generated/editing";
import { textOf } from "../documents";
import { useStudio } from "../tabs";
import { setupFor } from "./setup";

const whereLeft = new Map<string, { anchor: number; scrollTo: StateEffect<unknown> }>();

function show(view: EditorView, { from, to }: Place): void {
  const [anchor, head] = [Math.min(from, view.state.doc.length), Math.min(to, view.state.doc.length)];
  const [spot, frame] = [view.coordsAtPos(anchor), view.scrollDOM.getBoundingClientRect()];
  const isInSight = spot && spot.top >= frame.top && spot.bottom <= frame.bottom;
  const effects = isInSight ? [] : EditorView.scrollIntoView(anchor, { y: "center" });
  view.dispatch({ selection: { anchor, head }, effects });
  view.focus();
}

/** With the number of the line that the cursor is in. */
export function useFileView(parent: RefObject<HTMLElement | null>, file: string, job: Job) {
  const [view, setView] = useState<EditorView | null>(null);
  const [line, setLine] = useState(1);
  const revealed = useStudio((studio) => studio.revealed);

  useLayoutEffect(() => {
    const [doc, left] = [textOf(file), whereLeft.get(file)];
    const noteLine = ({ state }: Pick<EditorView, "state">) =>
      setLine(state.doc.lineAt(state.selection.main.head).number);
    const own = new EditorView({
      parent: parent.current as HTMLElement,
      doc,
      selection: { anchor: Math.min(left?.anchor ?? 0, doc.length) },
      scrollTo: left?.scrollTo,
      extensions: [setupFor(file, job), EditorView.updateListener.of(noteLine)],
    });
    noteLine(own);
    setView(own);
    return () => {
      whereLeft.set(file, { anchor: own.state.selection.main.head, scrollTo: own.scrollSnapshot() });
      own.destroy();
    };
  }, [parent, file, job]);

  useEffect(() => {
    if (!view?.dom.isConnected || revealed?.file !== file) return;
    show(view, revealed);
    useStudio.setState({ revealed: null });
  }, [view, file, revealed]);

  return { view, line };
}
