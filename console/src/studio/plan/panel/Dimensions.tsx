// A feature's size and its corners, as numbers.

import { Minus, Plus } from "lucide-react";
import { IconButton } from "../../../controls/IconButton";
import { keyed } from "../../../controls/keyed";
import { reshape } from "../altering";
import { useDrawing } from "../drawing";
import { lineOf, ridersOf } from "../model/gaps";
import { isUpright, lengthOf, type Move, middle, minus, type Point, plus, sizeOf, times } from "../model/geometry";
import { isGate } from "../model/kinds";
import type { Piece } from "../model/storey";
import { canLoseCorner } from "../model/writing";
import { called } from "../names";
import { dropCorner, moveCorner, splitSide } from "../tools/handles";
import { useView } from "../view";
import { Field, Metres } from "./Field";

const LEAST_M = 0.1;
const MOST_CORNERS = 100;

/** Gaps grow about their middles. */
export function GapWidth({ pieces }: { pieces: Piece[] }) {
  const drawing = useDrawing();
  const set = (widthM: number) => {
    const moves = pieces.map((own): [Piece, Move] => {
      const [centre, factor] = [middle(lineOf(own)), widthM / (lengthOf(lineOf(own)) || 1)];
      return [own, (point) => plus(centre, times(minus(point, centre), factor))];
    });
    reshape(drawing, `Change the width of ${called(pieces)}`, moves);
  };
  const narrowest = Math.min(...pieces.map((own) => lengthOf(lineOf(own))));
  return <Field label="Width">{(id) => <Metres id={id} value={narrowest} least={LEAST_M} onCommit={set} />}</Field>;
}

/** A rectangle keeps its south-west corner. */
export function Sides({ piece }: { piece: Piece }) {
  const drawing = useDrawing();
  if (!isUpright(piece)) return null;
  const { box } = piece;
  return (["Width", "Depth"] as const).map((label, index) => {
    const axis = index as 0 | 1;
    const set = (lengthM: number) => {
      const by = times(axis === 0 ? [1, 0] : [0, 1], lengthM - sizeOf(box)[axis]);
      const isFar = (point: Point) => point[axis] === box.max[axis];
      const riders = ridersOf(drawing.storey, ({ of, line }) => of === piece && line.every(isFar));
      reshape(drawing, `Resize ${called([piece])}`, [
        [piece, (point) => (isFar(point) ? plus(point, by) : point)],
        ...riders.map((own): [Piece, Move] => [own, (point) => plus(point, by)]),
      ]);
    };
    return (
      <Field key={label} label={label}>
        {(id) => <Metres id={id} value={sizeOf(box)[axis]} least={LEAST_M} onCommit={set} />}
      </Field>
    );
  });
}

export function Corners({ piece }: { piece: Piece }) {
  const drawing = useDrawing();
  const corners = piece.runs.flatMap((points, run) => points.map((at, index) => ({ at, run, index })));
  const bends = piece.form !== "point" && !isGate(piece.role);
  return (
    <details>
      <summary>{bends ? "Corners" : "Position"}</summary>
      {keyed(corners.slice(0, MOST_CORNERS), (own) => own.run).map(([key, { at, run, index }], number) => {
        const [corner, title] = [{ run, index }, `corner ${number + 1}`];
        const moveTo = (to: Point) => moveCorner(drawing, piece, corner, to);
        const show = () => useView.setState({ corner });
        const isLast = piece.form === "line" && index + 1 === piece.runs[run]?.length;
        return (
          <div key={key} className="row plan-corners">
            <Metres aria-label={`x of ${title}`} value={at[0]} onFocus={show} onCommit={(x) => moveTo([x, at[1]])} />
            <Metres aria-label={`y of ${title}`} value={at[1]} onFocus={show} onCommit={(y) => moveTo([at[0], y])} />
            {bends && (
              <>
                <IconButton
                  icon={Plus}
                  label={`Add one after ${title}`}
                  disabled={isLast}
                  onClick={() => splitSide(drawing, piece, corner)}
                />
                <IconButton
                  icon={Minus}
                  label={`Remove ${title}`}
                  disabled={!canLoseCorner(piece, run)}
                  onClick={() => dropCorner(drawing, piece, corner)}
                />
              </>
            )}
          </div>
        );
      })}
      {corners.length > MOST_CORNERS && <p className="muted">Drag the others on the drawing.</p>}
    </details>
  );
}
