// What the grid's controls do: each changes the text at once, or opens the phrase picker to do so.

import type { Phrase, Wanted } from "../../generated/editing";
import { closeDialog, openDialog } from "../phrases/dialogs";
import { pickAgain, settingUnder } from "../phrases/lines";
import { PhraseDialog } from "../phrases/PhraseDialog";
import { labelOf } from "../phrases/search";
import { firstGap, partsOf, phraseOf, type Slot, slotFor, wordsOf } from "../phrases/sentence";
import { type Edited, parentAt, wrap } from "../play/edits";
import { type Play, write } from "../play/files";
import type { Line } from "../play/outline";
import { type Destination, withoutBlock, withoutStep, withStep, withStepMoved } from "./changes";
import { clauseOf, columnsOf, EXECUTORS, endOf, isBlock, isSequel } from "./rows";
import { type Dragged, selectStep } from "./selection";

const OTHERWISE = [
  phraseOf("", "When no branch above applies", "otherwise"),
  phraseOf("", "Tested when no branch above applies", "otherwise if ", ["condition", { type: "condition" }]),
];

export const wantedFor = (isBlock: boolean): Wanted => ({ type: isBlock ? "block" : "step" });

/** A branch is added from its `if` or its `try`, which says where it belongs. */
export const standsAlone = (phrase: Phrase): boolean => !isSequel({ words: labelOf(phrase) });

const blankFor = (isBlock: boolean): Slot => ({
  ...slotFor(isBlock ? "block" : "step", wantedFor(isBlock)),
  admits: standsAlone,
});

const parentOf = (destination: Destination): Line | null =>
  "beside" in destination ? destination.beside.parent : parentAt(destination);

/** A phrase with no slots needs no dialog. */
function compose(title: string, play: Play, under: Line | null, start: Slot, edit: (words: string) => Edited): void {
  const select = ({ line }: Edited) => selectStep(line);
  if (!firstGap(start)) select(write(title, play, edit(wordsOf(start))));
  else
    openDialog(
      <PhraseDialog
        title={title}
        action="Add"
        setting={settingUnder(play, under)}
        start={start}
        write={edit}
        onWritten={select}
        onClose={closeDialog}
      />,
    );
}

export function addStep(play: Play, destination: Destination, isBlock: boolean, phrase?: Phrase): void {
  const start = { ...blankFor(isBlock), parts: phrase ? partsOf(phrase) : null };
  compose(`Add a ${start.name}`, play, parentOf(destination), start, (words) =>
    withStep(play.outline, destination, words, isBlock),
  );
}

/** Whether a step that takes those columns can stand in that one, with the others that are free. */
export function fits(columns: number[], column: number, taken: number[]): boolean {
  return columns.includes(column) && !columns.some((own) => taken.includes(own));
}

export function addInColumn(play: Play, destination: Destination, column: number, taken: number[]): void {
  const title = `Add a step for the ${EXECUTORS[column]}`;
  const start = {
    ...slotFor("step", wantedFor(false)),
    admits: (own: Phrase) => fits(columnsOf(own.executors), column, taken),
  };
  compose(column === 0 ? "Add a goal" : title, play, parentOf(destination), start, (words) =>
    withStep(play.outline, destination, words, false),
  );
}

export function addSequel(play: Play, line: Line, sequel: "otherwise" | "on failure"): void {
  const start = slotFor("branch", wantedFor(true), sequel === "otherwise" ? "" : sequel);
  const edit = (words: string) => withStep(play.outline, { after: endOf(line) }, words, true);
  compose("Add a branch", play, line.parent, { ...start, offers: OTHERWISE }, edit);
}

export function putInBlock(play: Play, line: Line): void {
  const edit = (words: string) => wrap(play.outline, clauseOf(line), words);
  compose("Put it in a block", play, line.parent, blankFor(true), edit);
}

export function takeOutOfBlock(play: Play, line: Line): void {
  selectStep(write("Take steps out of a block", play, withoutBlock(play.outline, line)).line);
}

export function changeStep(play: Play, line: Line): void {
  const wanted = wantedFor(isBlock(line));
  pickAgain(`Change a ${wanted.type}`, play, line, wanted, isSequel(line) ? OTHERWISE : undefined);
}

export function moveStep(play: Play, line: Line, destination: Destination | null): void {
  if (destination) selectStep(write("Move a step", play, withStepMoved(play.outline, line, destination)).line);
}

export function removeStep(play: Play, line: Line): void {
  write("Remove a step", play, withoutStep(play.outline, line));
  selectStep(null);
}

export function drop(play: Play, dragged: Dragged, destination: Destination): void {
  if ("line" in dragged) moveStep(play, dragged.line, destination);
  else addStep(play, destination, dragged.isBlock, dragged.phrase);
}
