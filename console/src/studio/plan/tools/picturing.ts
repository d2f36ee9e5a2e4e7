// The tools that measure the picture under a level, and slide it.

import { change, type Drawing } from "../drawing";
import { distance, minus, type Point, type Segment } from "../model/geometry";
import { setUnderlay } from "../model/writing";
import { useView } from "../view";
import type { Gesture, Pointer, Sketch } from "./gesture";

function sketchOf(line: Segment): Sketch {
  return {
    shapes: [
      { form: "line", runs: [line] },
      { form: "point", runs: line.map((end) => [end]) },
    ],
  };
}

export function measuring(): Gesture {
  const [first] = useView.getState().trail;
  const end = (from: Point, { at, reach }: Pointer) => {
    if (distance(from, at) <= reach) return;
    // The click that is still to follow would dismiss the dialog.
    setTimeout(() => useView.setState({ trail: [], asking: { type: "scale", line: [from, at] } }));
  };
  return {
    hover: ({ at }) => (first ? sketchOf([first, at]) : {}),
    click: (pointer) => (first ? end(first, pointer) : useView.setState({ trail: [pointer.at] })),
    drag: (start) => ({
      move: ({ at }) => sketchOf([first ?? start.at, at]),
      drop: (pointer) => end(first ?? start.at, pointer),
    }),
  };
}

export function slidePicture(drawing: Drawing, [byX, byY]: Point, mergeKey?: string): void {
  const underlay = drawing.picture?.underlay;
  if (!underlay) return;
  const changes = setUnderlay(drawing.plan, { ...underlay, x: underlay.x + byX, y: underlay.y + byY });
  change(drawing, "Move the picture", changes, mergeKey);
}

export function sliding(drawing: Drawing): Gesture {
  return {
    hover: () => ({ cursor: "move" }),
    click: () => undefined,
    drag: (start) => ({
      move: ({ at }) => ({ pictureShift: minus(at, start.at), cursor: "move" }),
      drop: ({ at }) => slidePicture(drawing, minus(at, start.at)),
    }),
  };
}
