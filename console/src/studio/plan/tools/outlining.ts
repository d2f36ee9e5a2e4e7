// The tools that draw outlines and walls, and that put down things and people.

import { draw } from "../adding";
import type { Drawing } from "../drawing";
import { areaOf, distance, edgesOfRun, lengthOf, type Point, rectangle, type Shape } from "../model/geometry";
import { classesFor } from "../model/kinds";
import { namerOf } from "../names";
import { addPerson } from "../people";
import { useView } from "../view";
import { type Drag, type Gesture, type Pointer, snapped, targetsOf } from "./gesture";

/** Anything smaller is a slip of the hand. */
const LEAST_M = 0.2;

type Traced = "polygon" | "line";

/** Two corners of an outline are those of a rectangle. */
function shapeThrough(form: Traced, points: Point[]): Shape {
  const [a, b] = points;
  return { form, runs: [form === "polygon" && a && b && points.length === 2 ? rectangle(a, b) : points] };
}

function drawIfSound(drawing: Drawing, kind: string, shape: Shape): void {
  const [run = []] = shape.runs;
  const isLong = edgesOfRun(shape.form, run).some((own) => lengthOf(own) >= LEAST_M);
  if (isLong && (shape.form === "line" || areaOf(run) >= LEAST_M * LEAST_M)) draw(drawing, kind, shape);
}

function dragging(drawing: Drawing, kind: string, form: Traced, start: Pointer): Drag {
  const targets = targetsOf(drawing);
  const from = snapped(start, targets).at;
  const end = (pointer: Pointer) => snapped(pointer, { ...targets, trail: form === "line" ? [from] : [] });
  return {
    move(pointer) {
      const snap = end(pointer);
      const shape = shapeThrough(form, [from, snap.at]);
      return { snap, shapes: [shape], measures: edgesOfRun(form, shape.runs[0] ?? []).slice(0, 2) };
    },
    drop: (pointer) => drawIfSound(drawing, kind, shapeThrough(form, [from, end(pointer).at])),
  };
}

/** By a drag, or by a click at each corner. */
export function tracing(drawing: Drawing, kind: string, form: Traced): Gesture {
  const { trail } = useView.getState();
  const next = (pointer: Pointer) => snapped(pointer, { ...targetsOf(drawing), trail });
  const finishWith = (points: Point[]) => {
    useView.setState({ trail: [] });
    drawIfSound(drawing, kind, shapeThrough(form, points));
  };
  const click = (pointer: Pointer) => {
    const { at } = next(pointer);
    const isAt = (corner?: Point) => corner !== undefined && distance(corner, at) < pointer.reach / 2;
    if (trail.length > 2 && isAt(trail[0])) finishWith(form === "line" ? [...trail, trail[0] as Point] : trail);
    else if (!isAt(trail.at(-1))) useView.setState({ trail: [...trail, at] });
    else if (trail.length > 1) finishWith(trail);
  };
  const hover = (pointer: Pointer) => {
    const snap = next(pointer);
    const points = [...trail, snap.at];
    const shape: Shape = { form: points.length > 2 ? form : "line", runs: [points] };
    return { snap, shapes: [shape], measures: edgesOfRun("line", points).slice(-2) };
  };
  return {
    hover,
    click,
    drag: (start) => (trail.length > 0 ? { move: hover, drop: click } : dragging(drawing, kind, form, start)),
    finish: () => finishWith(trail),
  };
}

function pointing(put: (at: Point) => void): Gesture {
  const spot = (pointer: Pointer) => snapped(pointer, { corners: [], walls: [] }).at;
  return {
    hover: (pointer) => ({ shapes: [{ form: "point", runs: [[spot(pointer)]] }] }),
    click: (pointer) => put(spot(pointer)),
  };
}

/** A click puts one down. A drag gives an outline to one that can be solid. */
export function furnishing(drawing: Drawing, kind: string): Gesture {
  return {
    ...pointing((at) => draw(drawing, kind, { form: "point", runs: [[at]] })),
    drag: (start) =>
      classesFor(drawing.kinds, "polygon").includes(kind) ? dragging(drawing, kind, "polygon", start) : null,
  };
}

export function peopling(drawing: Drawing, kind: string): Gesture {
  return pointing((at) => addPerson(drawing, namerOf(drawing).forKind(kind), kind, at));
}
