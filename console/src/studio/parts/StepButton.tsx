// One line in the grid, which is selected by a click and changed by a second.

import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { Wording } from "../phrases/Wording";
import type { Play } from "../play/files";
import type { Line } from "../play/outline";
import { drag, selectStep, useSelection } from "./selection";
import { changeStep, removeStep } from "./steps";

interface Props {
  play: Play;
  line: Line;
  columns?: number[];
  onShift: (line: Line, direction: "up" | "down") => void;
}

const DIRECTIONS: Record<string, "up" | "down"> = { ArrowUp: "up", ArrowDown: "down" };

export function StepButton({ play, line, columns = [], onShift }: Props) {
  const isSelected = useSelection((own) => own.step === line.number);
  const button = useRef<HTMLButtonElement>(null);
  // A step that moves is drawn anew, and would leave the focus nowhere.
  useLayoutEffect(() => {
    if (!isSelected) return;
    if (document.activeElement === document.body) button.current?.focus();
    button.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);

  if (play.isLibrary) {
    return (
      <div className="step">
        <Wording line={line} />
      </div>
    );
  }
  const press = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (event.key === "Delete" || event.key === "Backspace") removeStep(play, line);
    else if (direction && event.altKey) onShift(line, direction);
    else return;
    event.preventDefault();
  };
  return (
    <button
      ref={button}
      type="button"
      className="step"
      aria-pressed={isSelected}
      title={isSelected ? "Click again to change it" : undefined}
      draggable
      onDragStart={(event) => {
        event.dataTransfer.setData("text/plain", line.words);
        drag({ line, columns });
      }}
      onDragEnd={() => drag(null)}
      onKeyDown={press}
      onClick={() => (isSelected ? changeStep(play, line) : selectStep(line.number))}
    >
      <Wording line={line} />
    </button>
  );
}
