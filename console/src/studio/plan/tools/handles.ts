// The handles of a selected feature, and what dragging each does: corners, walls, and the middles that become corners.

import { reshape } from "../altering";
import { change, type Drawing } from "../drawing";
import { ridersOf } from "../model/gaps";
import {
  directionOf,
  distance,
  distanceTo,
  dot,
  edgesOfRun,
  leftOf,
  lengthOf,
  lowest,
  type Move,
  middle,
  minus,
  moved,
  type Point,
  plus,
  type Segment,
  type Shape,
  times,
} from "../model/geometry";
import { isGate } from "../model/kinds";
import type { Piece } from "../model/storey";
import { addCorner, canLoseCorner, removeCorner } from "../model/writing";
import { called } from "../names";
import { type Corner, useView } from "../view";
import { type Drag, type Pointer, snapped, targetsOf } from "./gesture";

export interface Handle extends Corner {
  type: "corner" | "middle" | "side";
  /** From the corner at `index` to the next. A corner's has no length. */
  line: Segment;
}

/** A side that is shorter than so many reaches has no room for a handle in its middle. */
const ROOM_FOR_MIDDLE = 6;

export function handlesOf(piece: Piece, reach: number): Handle[] {
  if (piece.form === "point") return [];
  return piece.runs.flatMap((points, run) => {
    const corners = points.map((at, index): Handle => ({ type: "corner", run, index, line: [at, at] }));
    if (isGate(piece.role)) return corners;
    const sides = edgesOfRun(piece.form, points).map((line, index): Handle => ({ type: "side", run, index, line }));
    const middles = sides
      .filter(({ line }) => lengthOf(line) > ROOM_FOR_MIDDLE * reach)
      .map((own): Handle => ({ ...own, type: "middle" }));
    return [...corners, ...middles, ...(piece.form === "polygon" ? sides : [])];
  });
}

export function handleAt(piece: Piece, { at, reach }: Pointer): Handle | undefined {
  const all = handlesOf(piece, reach);
  const [points, sides] = [all.filter((own) => own.type !== "side"), all.filter((own) => own.type === "side")];
  return (
    lowest(points, (own) => distance(middle(own.line), at), 0.8 * reach) ??
    lowest(sides, (own) => distanceTo(own.line, at), 0.5 * reach)
  );
}

function sidesAt(shape: Shape, run: number, points: Point[]): Segment[] {
  const touches = (side: Segment) => side.filter((end) => points.some((own) => distance(own, end) < 1e-6)).length === 1;
  return edgesOfRun(shape.form, shape.runs[run] ?? []).filter(touches);
}

function draggingCorner(drawing: Drawing, piece: Piece, { type, run, index }: Handle): Drag {
  const points = piece.runs[run] ?? [];
  const others = type === "corner" ? points.toSpliced(index, 1) : points;
  const targets = targetsOf(drawing, [piece]);
  const snap = (pointer: Pointer) => {
    const own = snapped(pointer, { ...targets, corners: [...targets.corners, ...others] });
    return { ...own, isSound: others.every((other) => distance(other, own.at) > 0.02) };
  };
  return {
    move(pointer) {
      const own = snap(pointer);
      const runs = piece.runs.with(run, others.toSpliced(type === "corner" ? index : index + 1, 0, own.at));
      const shape = { form: piece.form, runs };
      return { snap: own, shapes: [shape], measures: sidesAt(shape, run, [own.at]) };
    },
    drop(pointer) {
      const { at, isSound } = snap(pointer);
      if (!isSound) return;
      if (type === "corner") moveCorner(drawing, piece, { run, index }, at);
      else change(drawing, `Add a corner to ${called([piece])}`, addCorner(drawing.plan, piece, run, index, at));
    },
  };
}

function draggingSide(drawing: Drawing, piece: Piece, { run, index, line }: Handle, start: Pointer): Drag {
  const [targets, outward] = [targetsOf(drawing, [piece]), leftOf(directionOf(line))];
  const next = (index + 1) % (piece.runs[run]?.length ?? 1);
  const riders = ridersOf(drawing.storey, (own) => own.of === piece && String(own.line) === String(line));
  const across = (by: Point) => times(outward, dot(by, outward));
  const movesOf = (pointer: Pointer) => {
    const snap = snapped(pointer, targets, plus(line[0], across(minus(pointer.at, start.at))));
    const by = across(minus(snap.at, line[0]));
    const ofSide: Move = (point, own, at) => (own === run && (at === index || at === next) ? plus(point, by) : point);
    const moves = riders.map((own): [Piece, Move] => [own, (point) => plus(point, by)]);
    return { snap, by, shape: moved(piece, ofSide), moves: [...moves, [piece, ofSide] as [Piece, Move]] };
  };
  return {
    move(pointer) {
      const { snap, by, shape, moves } = movesOf(pointer);
      const measures = sidesAt(
        shape,
        run,
        line.map((end) => plus(end, by)),
      );
      return { snap, shapes: moves.map(([own, move]) => moved(own, move)), measures };
    },
    drop: (pointer) => reshape(drawing, `Move a side of ${called([piece])}`, movesOf(pointer).moves),
  };
}

export function draggingHandle(drawing: Drawing, piece: Piece, handle: Handle, start: Pointer): Drag {
  return handle.type === "side" ? draggingSide(drawing, piece, handle, start) : draggingCorner(drawing, piece, handle);
}

export function moveCorner(drawing: Drawing, piece: Piece, corner: Corner, to: Point, mergeKey?: string): void {
  const move: Move = (point, run, index) => (run === corner.run && index === corner.index ? to : point);
  reshape(drawing, `Move a corner of ${called([piece])}`, [[piece, move]], mergeKey);
}

export function splitSide(drawing: Drawing, piece: Piece, { run, index }: Corner): void {
  const side = edgesOfRun(piece.form, piece.runs[run] ?? [])[index];
  if (!side) return;
  change(drawing, `Add a corner to ${called([piece])}`, addCorner(drawing.plan, piece, run, index, middle(side)));
  useView.setState({ corner: { run, index: index + 1 } });
}

export function dropCorner(drawing: Drawing, piece: Piece, { run, index }: Corner): void {
  if (!canLoseCorner(piece, run)) return;
  change(drawing, `Remove a corner of ${called([piece])}`, removeCorner(drawing.plan, piece, run, index));
  useView.setState({ corner: null });
}
