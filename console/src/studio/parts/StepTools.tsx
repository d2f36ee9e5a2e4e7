// What can be done with the selected step.

import { ArrowDown, ArrowUp, IndentDecrease, IndentIncrease, Pencil, Plus, Split, Trash2 } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import type { Spot } from "../play/edits";
import type { Play } from "../play/files";
import type { Line } from "../play/outline";
import { sequelFor } from "./changes";
import { isBlock, isTogether } from "./rows";
import { addSequel, addStep, changeStep, putInBlock, removeStep, takeOutOfBlock } from "./steps";

interface Props {
  play: Play;
  selected: Line | undefined;
  /** Where a new step goes. */
  spot: Spot;
  onShift: (line: Line, direction: "up" | "down") => void;
}

export function StepTools({ play, selected, spot, onShift }: Props) {
  const on = (act: (line: Line) => void, isFit: (line: Line) => boolean = () => true) => ({
    disabled: !selected || !isFit(selected),
    onClick: () => selected && act(selected),
  });
  const sequel = selected && sequelFor(selected);
  return (
    <div className="toolbar" role="toolbar" aria-label="Steps">
      <button type="button" onClick={() => addStep(play, spot, false)}>
        <Plus /> Add a step
      </button>
      <button type="button" title="Such as if, for each or repeat" onClick={() => addStep(play, spot, true)}>
        <Plus /> Add a block
      </button>
      {selected && sequel && (
        <button type="button" onClick={() => addSequel(play, selected, sequel)}>
          <Split /> Add “{sequel}”
        </button>
      )}
      <span className="toolbar-gap" />
      <IconButton
        icon={Pencil}
        label="Change the step"
        {...on(
          (line) => changeStep(play, line),
          (line) => !isTogether(line),
        )}
      />
      <IconButton icon={ArrowUp} label="Move up" shortcut="Alt+↑" {...on((line) => onShift(line, "up"))} />
      <IconButton icon={ArrowDown} label="Move down" shortcut="Alt+↓" {...on((line) => onShift(line, "down"))} />
      <IconButton icon={IndentIncrease} label="Put it in a block" {...on((line) => putInBlock(play, line))} />
      <IconButton
        icon={IndentDecrease}
        label="Remove the block, and keep its steps"
        {...on((line) => takeOutOfBlock(play, line), isBlock)}
      />
      <IconButton icon={Trash2} label="Remove the step" shortcut="Delete" {...on((line) => removeStep(play, line))} />
    </div>
  );
}
