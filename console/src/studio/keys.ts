// Undo, redo and save, and the keys for them in every editor.

import { useEffect } from "react";
import { flushSync } from "react-dom";
import { confirm } from "../controls/notify";
import { redo, type Step, undo } from "./documents";
import { goTo, placeAt, reveal, revealText, useStudio } from "./navigation";
import { save } from "./saving";

const TYPED_IN = "input:not([type=range], [type=checkbox], [type=radio], [type=file]), textarea";

/** Goes to where the step has just changed something. */
function show(step: Step | undefined, verb: string): void {
  if (!step) return;
  const { tab, file } = useStudio.getState();
  const last = step.splices.findLast((own) => own.file === file && step.tab === "Text") ?? step.splices.at(-1);
  if (last && step.tab === "Text") revealText(placeAt(last.file, last.from + last.inserted.length));
  else if (last && step.tab === "Cast") reveal(placeAt(last.file, last.from + Math.min(last.inserted.length, 1)));
  else if (step.tab !== tab) goTo(step.tab);
  if (step.tab !== "Text" || tab !== "Text") confirm(`${verb}: ${step.label}`);
}

export const undoAndShow = (): void => show(undo(), "Undone");
export const redoAndShow = (): void => show(redo(), "Redone");

/** A field commits what is typed in it when it loses the focus. */
function saveWithField(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && (focused.matches(TYPED_IN) || focused.closest(".line-field"))) {
    flushSync(() => focused.blur());
    focused.focus();
  }
  void save();
}

function press(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  const isTaken = (event.target as Element).matches(TYPED_IN) || document.querySelector("dialog[open]");
  if (key === "s") saveWithField();
  else if (key === "z" && !event.shiftKey && !isTaken) undoAndShow();
  else if ((key === "z" || key === "y") && !isTaken) redoAndShow();
  else return;
  event.preventDefault();
}

export function useStudioKeys(): void {
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}
