// The tool that selects features and people, and moves them.

import { reshape, shift, withRiders } from "../altering";
import { type Drawing, selectedIn } from "../drawing";
import { gapIn, lineOf, wallNear } from "../model/gaps";
import {
  type Box,
  boxOf,
  directionOf,
  distance,
  isInBox,
  lengthOf,
  lowest,
  middle,
  minus,
  moved,
  type Point,
  plus,
  rectangle,
  type Segment,
} from "../model/geometry";
import { isGate } from "../model/kinds";
import { type Piece, piecesAt } from "../model/storey";
import { called } from "../names";
import { movePerson, type Person } from "../people";
import { select, selectPerson, toggle, useView } from "../view";
import { sketchOfGap, WALL_REACHES } from "./gapping";
import { type Drag, type Gesture, gridStep, type Pointer, snapped, targetsOf } from "./gesture";
import { draggingHandle, dropCorner, type Handle, handleAt, splitSide } from "./handles";

function marquee({ storey }: Drawing, start: Pointer): Drag {
  return {
    move: ({ at }) => ({ shapes: [{ form: "polygon", runs: [rectangle(start.at, at)] }] }),
    drop({ at }) {
      const box = boxOf([start.at, at]) as Box;
      const within = storey.pieces.filter((own) => isInBox(box, own.box.min) && isInBox(box, own.box.max));
      select([...new Set([...useView.getState().selection, ...within.map((own) => own.index)])]);
    },
  };
}

/** It is the corner nearest the pointer that snaps, to where it was as to anything else. */
function carrying(drawing: Drawing, pieces: Piece[], start: Pointer): Drag {
  const all = withRiders(drawing, pieces);
  const isLoose = pieces.every((own) => own.form === "point");
  const corners = pieces.flatMap((own) => own.runs.flat());
  const held = lowest(corners, (own) => distance(own, start.at)) as Point;
  const targets = isLoose ? { corners: [], walls: [] } : { ...targetsOf(drawing, all), trail: [held] };
  const snapOf = (pointer: Pointer) => snapped(pointer, targets, plus(held, minus(pointer.at, start.at)));
  return {
    move(pointer) {
      const snap = snapOf(pointer);
      return { snap, shapes: all.map((own) => moved(own, (point) => plus(point, minus(snap.at, held)))) };
    },
    drop: (pointer) => shift(drawing, pieces, minus(snapOf(pointer).at, held)),
  };
}

/** A gap keeps to the walls, and turns with them. */
function sliding(drawing: Drawing, gate: Piece, start: Pointer): Drag {
  const line = lineOf(gate);
  const gapAt = (pointer: Pointer): Segment => {
    const by = minus(pointer.at, start.at);
    const wall = pointer.isFree ? undefined : wallNear(drawing.storey, pointer.at, WALL_REACHES * pointer.reach);
    if (!wall) return [plus(line[0], by), plus(line[1], by)];
    return gapIn(drawing.storey, wall, plus(middle(line), by), lengthOf(line), gridStep(pointer));
  };
  return {
    move: (pointer) => sketchOfGap(gapAt(pointer)),
    drop(pointer) {
      const gap = gapAt(pointer);
      reshape(drawing, `Move ${called([gate])}`, [[gate, (point, _, index) => gap[index] ?? point]]);
    },
  };
}

function leading(drawing: Drawing, person: Person, start: Pointer): Drag {
  const spot = (pointer: Pointer) =>
    snapped(pointer, { corners: [], walls: [] }, plus(person.at, minus(pointer.at, start.at))).at;
  return {
    move: (pointer) => ({ shapes: [{ form: "point", runs: [[spot(pointer)]] }] }),
    drop: (pointer) => movePerson(drawing, person, spot(pointer)),
  };
}

function cursorOf({ type, line }: Handle): string {
  const [x, y] = directionOf(line);
  if (type !== "side") return type === "corner" ? "crosshair" : "copy";
  return Math.abs(x) > Math.abs(y) ? "ns-resize" : "ew-resize";
}

/** Places cover the whole sheet, so a drag moves one only when it is selected. */
const isPlace = ({ form, role }: Piece) => form === "polygon" && role !== "solid";

export function selecting(drawing: Drawing): Gesture {
  const { storey, people, plan } = drawing;
  const selected = selectedIn(drawing);
  const only = selected.length === 1 && !plan.isInDegrees ? selected[0] : undefined;
  const under = (pointer: Pointer) => {
    const { at, reach, isAdding } = pointer;
    const here = people.filter((own) => own.level === storey.level);
    const pieces = piecesAt(storey, at, 0.8 * reach);
    const handle = only && !isAdding ? handleAt(only, pointer) : undefined;
    // A door in the wall of a selected room can still be clicked.
    const isCovered = handle?.type !== "corner" && pieces[0] && pieces[0] !== only && pieces[0].form !== "polygon";
    const [top] = pieces;
    const held = top && !isPlace(top) ? top : pieces.find((own) => selected.includes(own));
    return {
      handle: isCovered ? undefined : handle,
      person: lowest(here, (own) => distance(own.at, at), reach),
      pieces,
      held,
    };
  };
  return {
    hover(pointer) {
      const { handle, person, pieces, held } = under(pointer);
      if (handle) return { cursor: cursorOf(handle) };
      if (person) return { cursor: person.row ? "move" : "pointer" };
      return { hovered: pieces[0], cursor: held && !plan.isInDegrees ? "move" : "default" };
    },
    click(pointer) {
      const { handle, person, pieces } = under(pointer);
      if (only && handle?.type === "middle") return splitSide(drawing, only, handle);
      if (handle?.type === "corner") return useView.setState({ corner: { run: handle.run, index: handle.index } });
      if (person) return selectPerson(person.name);
      if (pointer.isAdding) return pieces[0] && toggle(pieces[0].index);
      // Another click on a place goes to the one around it.
      const present = selected.length === 1 ? pieces.indexOf(selected[0] as Piece) : -1;
      const [top] = pieces;
      const next = top && isPlace(top) ? pieces[(present + 1) % pieces.length] : top;
      select(next ? [next.index] : []);
    },
    doubleClick(pointer) {
      const { handle } = under(pointer);
      if (only && handle?.type === "corner") dropCorner(drawing, only, handle);
    },
    drag(start) {
      const { handle, person, held } = under(start);
      if (start.isAdding) return marquee(drawing, start);
      if (plan.isInDegrees) return null;
      if (only && handle) return draggingHandle(drawing, only, handle, start);
      if (person?.row) {
        selectPerson(person.name);
        return leading(drawing, person, start);
      }
      if (!held || person) return null;
      const pieces = selected.includes(held) ? selected : [held];
      select(pieces.map((own) => own.index));
      const isOneGap = pieces.length === 1 && isGate(held.role) && held.runs.flat().length === 2;
      return isOneGap ? sliding(drawing, held, start) : carrying(drawing, pieces, start);
    },
  };
}
