// Puts together the editor for one file.

import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  dropCursor,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Job } from "../../generated/editing";
import { phraseCompletion } from "./completion";
import { diagnostics } from "./diagnostics";
import { dictation } from "./dictation";
import { highlighting } from "./highlighting";
import { indentation } from "./indentation";
import { meaning } from "./meaning";
import { mirror } from "./mirror";
import { phraseDrops } from "./placing";
import { wrapping } from "./wrapping";

export const isPlay = (job: Job): boolean => job === "play" || job === "library";

export function setupFor(file: string, job: Job): Extension {
  return [
    mirror(file),
    EditorState.readOnly.of(job === "library"),
    EditorState.allowMultipleSelections.of(true),
    EditorView.contentAttributes.of({ "aria-label": file }),
    wrapping,
    dictation,
    diagnostics(file),
    lineNumbers(),
    isPlay(job) ? [highlighting(file), meaning(file), indentation] : [],
    job === "play" ? [phraseCompletion((text) => ({ file, text, from: 0 })), phraseDrops] : [],
    drawSelection(),
    dropCursor(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    highlightSelectionMatches({ minSelectionLength: 3 }),
    search({ top: true }),
    keymap.of([
      { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
      indentWithTab,
      ...searchKeymap,
      ...defaultKeymap,
    ]),
  ];
}
