// The tools that put doors, openings and exits in walls.

import { draw } from "../adding";
import type { Drawing } from "../drawing";
import { gapIn, inOrder, lineOf, wallNear } from "../model/gaps";
import {
  along,
  clamp,
  distanceTo,
  lengthOf,
  middle,
  offLine,
  type Point,
  pointAlong,
  type Segment,
} from "../model/geometry";
import { isGate } from "../model/kinds";
import { select } from "../view";
import { type Gesture, gridStep, type Pointer, type Sketch, snapped, targetsOf } from "./gesture";

const LEAST_M = 0.3;
/** A wall is meant from further off than a corner is, since nothing else could be. */
export const WALL_REACHES = 2;

export function sketchOfGap(gap: Segment): Sketch {
  return { shapes: [{ form: "line", runs: [gap] }], measures: [gap] };
}

export function gapping(drawing: Drawing, kind: string, widthM: number): Gesture {
  const { storey } = drawing;
  const wallAt = ({ at, reach }: Pointer) => wallNear(storey, at, WALL_REACHES * reach);
  const usual = (pointer: Pointer) => {
    const wall = wallAt(pointer);
    return wall && gapIn(storey, wall, pointer.at, widthM, gridStep(pointer));
  };
  const put = (gap: Segment | undefined) => {
    if (!gap || lengthOf(gap) < LEAST_M) return;
    const there = storey.pieces.find((own) => isGate(own.role) && distanceTo(lineOf(own), middle(gap)) < 0.1);
    if (there) select([there.index]);
    else draw(drawing, kind, { form: "line", runs: [gap] });
  };
  return {
    hover(pointer) {
      const gap = usual(pointer);
      return gap ? sketchOfGap(gap) : {};
    },
    click: (pointer) => put(usual(pointer)),
    drag(start) {
      const [wall, targets] = [wallAt(start), targetsOf(drawing)];
      const from = snapped(start, targets).at;
      const gapTo = (pointer: Pointer): Segment => {
        if (!wall || offLine(wall, pointer.at) > WALL_REACHES * pointer.reach) {
          return inOrder([from, snapped(pointer, { ...targets, trail: [from] }).at]);
        }
        const step = gridStep(pointer);
        const onWall = (at: Point) =>
          pointAlong(wall, clamp(Math.round(along(wall, at) / step) * step, 0, lengthOf(wall)));
        return inOrder([onWall(start.at), onWall(pointer.at)]);
      };
      return { move: (pointer) => sketchOfGap(gapTo(pointer)), drop: (pointer) => put(gapTo(pointer)) };
    },
  };
}
