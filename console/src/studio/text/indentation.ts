// Indentation shows what belongs to what: it is kept on a new line, goes deeper after a colon, and can be folded.

import { foldGutter, foldService, indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, type Line, type Text } from "@codemirror/state";

const INDENT = "    ";

export const depthOf = (line: string): number => line.search(/\S|$/);
export const isBlank = (line: string): boolean => /^\s*(#|$)/.test(line);

function opensBlock(line: string): boolean {
  return /:\s*$/.test(line.replace(/"[^"]*"/g, '""').replace(/#.*/, ""));
}

/** The line that the one at `at` is indented under. */
export function parentOf(doc: Text, at: number): Line | null {
  const own = doc.lineAt(at);
  for (let number = own.number - 1; number > 0 && depthOf(own.text) > 0; number--) {
    const line = doc.line(number);
    if (!isBlank(line.text) && depthOf(line.text) < depthOf(own.text)) return line;
  }
  return null;
}

function blockUnder({ doc }: EditorState, from: number): { from: number; to: number } | null {
  const head = doc.lineAt(from);
  if (!opensBlock(head.text)) return null;
  let to = head.to;
  for (let number = head.number + 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    if (isBlank(line.text)) continue;
    if (depthOf(line.text) <= depthOf(head.text)) break;
    to = line.to;
  }
  return to > head.to ? { from: head.to, to } : null;
}

export const indentation: Extension = [
  indentUnit.of(INDENT),
  indentService.of((context, at) => {
    // Only a line that is being broken has a depth that can be told.
    if (context.simulatedBreak === null) return null;
    const above = context.lineAt(at, -1).text;
    return context.lineIndent(at, -1) + (opensBlock(above) ? INDENT.length : 0);
  }),
  foldService.of(blockUnder),
  foldGutter({ openText: "▾", closedText: "▸" }),
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
];
