// Keeps a CodeMirror view and its document alike, whichever of them is changed.

import { Annotation, ChangeSet, type EditorState, type Extension, type Transaction } from "@codemirror/state";
import { type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { noteKeystroke } from "../checking";
import { edit, type TextChange, textOf, useDocuments } from "../documents";
import { difference } from "../splices";

/** Typing is one step of undo until a pause this long, a new line or a move of the cursor. */
const PAUSE_MS = 1500;
const LABELS = { "input.paste": "Paste into", "delete.cut": "Cut from", input: "Type in", delete: "Delete from" };

const fromElsewhere = Annotation.define<true>();
let lastBurst = 0;

/** Carries offsets in an earlier text of the file over to the present one. */
export function changesSince(earlier: string, file: string): ChangeSet {
  const now = textOf(file);
  return ChangeSet.of(earlier === now ? [] : difference(earlier, now), earlier.length, "\n");
}

function labelOf(transaction: Transaction, file: string): string {
  const verb = Object.entries(LABELS).find(([event]) => transaction.isUserEvent(event))?.[1];
  return `${verb ?? "Change"} ${file}`;
}

/** A change all round the cursor, such as formatting, would otherwise throw it to one end. */
function cursorAfter(state: EditorState, changes: ChangeSet): { anchor: number } | undefined {
  const { head } = state.selection.main;
  if (changes.touchesRange(head) !== "cover") return undefined;
  const [line, doc] = [state.doc.lineAt(head), changes.apply(state.doc)];
  const { from, to } = doc.line(Math.min(line.number, doc.lines));
  return { anchor: Math.min(from + head - line.from, to) };
}

class Mirror {
  private text: string;
  private isEditing = false;
  private typedMs = Number.NEGATIVE_INFINITY;
  readonly destroy = useDocuments.subscribe(() => this.follow());

  constructor(
    private readonly view: EditorView,
    private readonly file: string,
  ) {
    this.text = textOf(file);
  }

  update({ transactions }: ViewUpdate): void {
    for (const own of transactions) {
      if (own.docChanged && !own.annotation(fromElsewhere)) this.record(own);
      else if (own.selection) this.typedMs = Number.NEGATIVE_INFINITY;
    }
  }

  private record(transaction: Transaction): void {
    const { file } = this;
    const changes: TextChange[] = [];
    transaction.changes.iterChanges((from, to, _, __, text) => changes.push({ file, from, to, insert: `${text}` }));
    const isTyping = ["input.type", "delete.backward", "delete.forward"].some((own) => transaction.isUserEvent(own));
    if (!isTyping || performance.now() - this.typedMs > PAUSE_MS) lastBurst++;
    this.typedMs = isTyping ? performance.now() : Number.NEGATIVE_INFINITY;
    noteKeystroke(file, transaction.newSelection.main.head);
    this.isEditing = true;
    edit(labelOf(transaction, file), changes, `typing ${lastBurst}`);
    this.isEditing = false;
    this.text = textOf(file);
  }

  private follow(): void {
    if (this.isEditing || this.text === textOf(this.file)) return;
    const changes = changesSince(this.text, this.file);
    this.text = textOf(this.file);
    const selection = cursorAfter(this.view.state, changes);
    this.view.dispatch({ changes, selection, annotations: fromElsewhere.of(true), filter: false });
  }
}

export function mirror(file: string): Extension {
  return ViewPlugin.define((view) => new Mirror(view, file));
}
