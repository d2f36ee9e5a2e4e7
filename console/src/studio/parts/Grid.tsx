// A part as a table, with a row for each step and a column for each executor.

import { AudioLines, Eye, Footprints, Hand, PersonStanding, Plus, Smile, Target } from "lucide-react";
import { keyed } from "../../controls/keyed";
import { capitalised } from "../../wording";
import type { Line } from "../play/outline";
import { GridRow } from "./GridRow";
import type { Part } from "./parts";
import { EXECUTORS, type Row } from "./rows";
import { drag, useSelection } from "./selection";
import { addInColumn, drop } from "./steps";

interface Props {
  part: Part;
  rows: Row[];
  onShift: (line: Line, direction: "up" | "down") => void;
}

const ICONS = [Target, Footprints, Hand, AudioLines, Eye, Smile, PersonStanding];
/** In rem. parts.css draws a band's stripe this wide. */
const [STRIPE, NUMBER] = [0.7, 2.1];
/** A column with no step in it gives way as more of the others have one. */
const spareWidth = (used: number): number => Math.max(3.9, 7 - used * 1.1);

/** An empty row at the foot, each cell of which starts a new step. */
function NextRow({ part: { play, line } }: { part: Part }) {
  const dragged = useSelection((own) => own.dragged);
  return (
    <tr
      className="is-next"
      onDragOver={(event) => dragged && event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        drag(null);
        if (dragged) drop(play, dragged, { under: line });
      }}
    >
      <th scope="row" aria-label="A new step" />
      {EXECUTORS.map((executor, column) => (
        <td key={executor} className={dragged?.columns.includes(column) ? "is-open" : ""}>
          <button
            type="button"
            className="vacant"
            aria-label={`Add for the ${executor}, as the last step`}
            title={`Add for the ${executor}, as the last step`}
            onClick={() => addInColumn(play, { under: line }, column, [])}
          >
            <Plus />
          </button>
        </td>
      ))}
    </tr>
  );
}

export function Grid({ part, rows, onShift }: Props) {
  const used = new Set(rows.flatMap((row) => (row.type === "cells" ? row.cells.map((own) => own.columns[0]) : [])));
  const depth = Math.max(...rows.map((row) => row.within.length));
  const steps = rows.filter(({ type }) => type === "cells" || type === "wide");
  return (
    <table className="grid" aria-label="Steps">
      <colgroup>
        <col style={{ width: `${NUMBER + STRIPE * depth}rem` }} />
        {EXECUTORS.map((executor, column) => (
          <col
            key={executor}
            style={used.has(column) || used.size === 0 ? undefined : { width: `${spareWidth(used.size)}rem` }}
          />
        ))}
      </colgroup>
      <thead>
        <tr>
          <th scope="col" aria-label="Step" />
          {ICONS.map((Icon, column) => (
            <th key={EXECUTORS[column]} scope="col" data-executor={EXECUTORS[column]}>
              <Icon />
              {capitalised(EXECUTORS[column] ?? "")}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {keyed(rows, ({ type, line }) => `${type} ${line.words}`).map(([key, row]) => (
          <GridRow key={key} play={part.play} row={row} number={steps.indexOf(row) + 1} onShift={onShift} />
        ))}
        {!part.play.isLibrary && <NextRow part={part} />}
      </tbody>
    </table>
  );
}
