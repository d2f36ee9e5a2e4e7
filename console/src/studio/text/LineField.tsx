// A field for a line of a `.play` file, or a part of one, with completion.

import "./editor.css";
import { history, redo, standardKeymap, undo } from "@codemirror/commands";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder as showWhenEmpty, tooltips } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import { type DraftWith, phraseCompletion } from "./completion";

interface Props {
  label: string;
  value: string;
  /** On Enter or on leaving the field, if the text has changed. Escape puts `value` back. */
  onCommit: (text: string) => void;
  draftWith: DraftWith;
  placeholder?: string;
  autoFocus?: boolean;
}

function put(view: EditorView, text: string): boolean {
  if (view.state.doc.toString() === text) return false;
  const changes = { from: 0, to: view.state.doc.length, insert: text };
  view.dispatch({ changes, selection: { anchor: text.length }, annotations: Transaction.addToHistory.of(false) });
  return true;
}

export function LineField({ label, value, onCommit, draftWith, placeholder = "", autoFocus }: Props) {
  const [parent, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];
  /** A field that is removed on Enter also loses the focus, and must not commit twice. */
  const committed = useRef(value);
  const draft = useEffectEvent(draftWith);
  const restore = useEffectEvent((view: EditorView) => put(view, value));
  const commit = useEffectEvent((view: EditorView) => {
    const text = view.state.doc.toString();
    if (text === committed.current) return;
    committed.current = text;
    onCommit(text);
  });

  useEffect(() => {
    const view = new EditorView({
      parent: parent.current as HTMLElement,
      extensions: [
        phraseCompletion((text) => draft(text)),
        history(),
        keymap.of([
          {
            key: "Enter",
            run: (own) => {
              commit(own);
              return true;
            },
          },
          { key: "Escape", run: (own) => restore(own) },
          // With nothing typed here, these keys are left to the history of all the files.
          { key: "Mod-z", run: (own) => own.state.doc.toString() !== committed.current && undo(own) },
          { key: "Mod-y", mac: "Mod-Shift-z", run: redo },
          ...standardKeymap,
        ]),
        EditorView.clipboardInputFilter.of((text) => text.replace(/\s*[\r\n]\s*/g, " ")),
        EditorState.transactionFilter.of((own) => (own.newDoc.lines > 1 ? [] : own)),
        EditorView.domEventHandlers({ blur: (_, own) => commit(own) }),
        EditorView.contentAttributes.of({ "aria-label": label, "aria-multiline": "false" }),
        EditorView.lineWrapping,
        showWhenEmpty(placeholder),
        // What is outside a modal dialog lies under it, and a panel that scrolls would clip the list.
        tooltips({ parent: parent.current?.closest("dialog") ?? document.body }),
      ],
    });
    editor.current = view;
    restore(view);
    if (autoFocus) view.focus();
    return () => view.destroy();
  }, [parent, editor, label, placeholder, autoFocus]);

  useEffect(() => {
    committed.current = value;
    if (editor.current) put(editor.current, value);
  }, [editor, value]);

  return <div ref={parent} className="line-field" />;
}
