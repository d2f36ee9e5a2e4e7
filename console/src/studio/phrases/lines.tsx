// Opens the phrase picker to add a line, or to change one.

import type { Phrase, Wanted } from "../../generated/editing";
import { revealText } from "../navigation";
import { type Edited, insert, parentAt, passageOf, replace, type Spot } from "../play/edits";
import { type Play, placeOf } from "../play/files";
import type { Line } from "../play/outline";
import type { Setting } from "./asking";
import { closeDialog, openDialog } from "./dialogs";
import { PhraseDialog } from "./PhraseDialog";
import { type Slot, slotFor } from "./sentence";

export function settingUnder({ file, outline }: Play, line: Line | null): Setting {
  return { file, text: outline.text, under: line?.number ?? 0 };
}

export function pickNew(
  title: string,
  play: Play,
  spot: Spot,
  start: Slot,
  onWritten?: (edited: Edited) => void,
): void {
  openDialog(
    <PhraseDialog
      title={title}
      action="Add"
      setting={settingUnder(play, parentAt(spot))}
      start={start}
      write={(words) => insert(play.outline, spot, passageOf(words, start.wanted.type === "part"))}
      onWritten={onWritten}
      onClose={closeDialog}
    />,
  );
}

/** An order that runs on over several rows is changed in the text. */
export function pickAgain(title: string, play: Play, line: Line, wanted: Wanted, offers?: Phrase[]): void {
  if (line.runOn.length > 0) revealText(placeOf(play, line));
  else
    openDialog(
      <PhraseDialog
        title={title}
        action="Change"
        setting={settingUnder(play, line.parent)}
        start={{ ...slotFor(wanted.type, wanted, line.words), offers }}
        write={(words) => replace(play.outline, line, words)}
        onClose={closeDialog}
      />,
    );
}
