// One row of the grid: its place among the bands, its cells, and what can be dropped on it.

import { Plus } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { useProblems } from "../checking";
import { Remarks } from "../phrases/Verdict";
import { type Play, problemsIn } from "../play/files";
import { isWithin, type Line } from "../play/outline";
import { opens } from "../play/words";
import type { Destination } from "./changes";
import { type Cell, EXECUTORS, isTogether, isWorthSaying, type Row, spotAbove, spotBelow } from "./rows";
import { StepButton } from "./StepButton";
import { drag, selectStep, useSelection } from "./selection";
import { addInColumn, addStep, drop, fits } from "./steps";

interface Props {
  play: Play;
  row: Row;
  /** Among the rows that are steps. */
  number: number;
  onShift: (line: Line, direction: "up" | "down") => void;
}

function toneOf({ words }: Line): string {
  if (opens(words, "if", "otherwise", "else")) return "branch";
  if (opens(words, "try", "on failure")) return "attempt";
  return opens(words, "for each", "for every", "until", "while", "repeat") ? "loop" : "other";
}

/** How many columns, from this one on, the cell takes without a break. */
function spanOf({ columns }: Cell, column: number): number {
  let span = 1;
  while (columns.includes(column + span)) span++;
  return span;
}

function Cells({ play, row, cells, onShift }: Props & { cells: Cell[] }) {
  const dragged = useSelection((own) => own.dragged);
  // Only the selected row's empty cells are stops for the Tab key, or a long part would have hundreds.
  const isSelected = useSelection(({ step }) => step !== null && isWithin(step, row.line));
  const taken = cells.flatMap((own) => own.columns);
  return EXECUTORS.map((executor, column) => {
    const cell = cells.find((own) => own.columns.includes(column));
    if (!cell) {
      const isOpen = dragged !== null && fits(dragged.columns, column, taken);
      return (
        <td key={executor} className={isOpen ? "is-open" : ""} data-beside={isOpen || undefined}>
          {!play.isLibrary && (
            <button
              type="button"
              className="vacant"
              tabIndex={isSelected ? 0 : -1}
              aria-label={`Add for the ${executor}, at the same time`}
              title={`Add for the ${executor}, at the same time`}
              onClick={() => addInColumn(play, { beside: row.line }, column, taken)}
            >
              <Plus />
            </button>
          )}
        </td>
      );
    }
    if (cell.columns.includes(column - 1)) return null;
    return (
      <td key={executor} colSpan={spanOf(cell, column)} data-executor={EXECUTORS[cell.columns[0] ?? 0]}>
        {cell.columns[0] === column ? (
          <StepButton play={play} line={cell.line} columns={cell.columns} onShift={onShift} />
        ) : (
          <div className="step is-echo" title={`Also used by: ${cell.line.words}`}>
            {cell.line.words.split(" ").slice(0, 2).join(" ")} …
          </div>
        )}
      </td>
    );
  });
}

function Body(props: Props) {
  const { play, row, onShift } = props;
  if (row.type === "cells") return <Cells {...props} cells={row.cells} />;
  return (
    <td colSpan={EXECUTORS.length}>
      {row.type === "vacancy" ? (
        <button
          type="button"
          className="vacant"
          disabled={play.isLibrary}
          onClick={() => addStep(play, { under: row.line }, false)}
        >
          <Plus /> Add the first step
        </button>
      ) : (
        <StepButton play={play} line={row.line} onShift={onShift} />
      )}
    </td>
  );
}

/** One for each block that the row is in. */
function Stripes({ within, children }: { within: Line[]; children: ReactNode }) {
  return (
    <div className="gutter">
      {within.map((line) => (
        <i key={line.number} data-tone={toneOf(line)} />
      ))}
      {children}
    </div>
  );
}

/** It selects and drags the whole row, which may have several steps. */
function RowNumber({ play, row: { line }, number }: Props) {
  const isSelected = useSelection((own) => own.step === line.number);
  return (
    <button
      type="button"
      className="quiet"
      aria-label={`Step ${number}`}
      aria-pressed={isSelected}
      disabled={play.isLibrary}
      draggable={!play.isLibrary}
      onDragStart={(event) => {
        event.dataTransfer.setData("text/plain", line.words);
        drag({ line, columns: [] });
      }}
      onDragEnd={() => drag(null)}
      onClick={() => selectStep(isSelected ? null : line.number)}
    >
      {number}
    </button>
  );
}

export function GridRow(props: Props) {
  const { play, row } = props;
  const { type, line, within } = row;
  const [landing, setLanding] = useState<"above" | "below" | "beside" | null>(null);
  const lines = type === "cells" && isTogether(line) ? [line, ...line.children] : type === "vacancy" ? [] : [line];
  const comments = lines.flatMap((own) => own.comments);
  const problems = problemsIn(useProblems(), play, line.number, lines.at(-1)?.number ?? 0).filter(isWorthSaying);

  const landingOf = ({ target, currentTarget, clientY }: DragEvent) => {
    if ((target as Element).closest("[data-beside]")) return "beside";
    const { top, height } = currentTarget.getBoundingClientRect();
    return clientY < top + height / 2 ? "above" : "below";
  };
  const hover = (event: DragEvent) => {
    if (!useSelection.getState().dragged) return;
    event.preventDefault();
    setLanding(landingOf(event));
  };
  const land = (event: DragEvent) => {
    const { dragged } = useSelection.getState();
    const destinations = { above: spotAbove(row), below: spotBelow(row), beside: { beside: line } };
    const destination: Destination = destinations[landingOf(event)];
    event.preventDefault();
    setLanding(null);
    drag(null);
    if (dragged) drop(play, dragged, destination);
  };
  const note = (content: ReactNode) => (
    <tr className="is-note">
      <td colSpan={EXECUTORS.length + 1}>
        <Stripes within={within}>
          <div className="grows">{content}</div>
        </Stripes>
      </td>
    </tr>
  );

  return (
    <>
      {comments.length > 0 && note(<p className="line-comment">{comments.join(" ")}</p>)}
      <tr
        className={`is-${type}`}
        data-tone={type === "band" ? toneOf(line) : undefined}
        data-landing={landing ?? undefined}
        onDragOver={hover}
        onDragLeave={() => setLanding(null)}
        onDrop={land}
      >
        {type === "band" ? (
          <td colSpan={EXECUTORS.length + 1}>
            <Stripes within={within}>
              <StepButton play={play} line={line} onShift={props.onShift} />
            </Stripes>
          </td>
        ) : (
          <>
            <th scope="row">
              <Stripes within={within}>{type !== "vacancy" && <RowNumber {...props} />}</Stripes>
            </th>
            <Body {...props} />
          </>
        )}
      </tr>
      {problems.length > 0 && note(<Remarks problems={problems} />)}
    </>
  );
}
