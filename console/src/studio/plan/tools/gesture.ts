// What a tool is given by the pointer, and what it shows before it changes anything.

import { boxInSight, roundLength, useCamera } from "../camera";
import type { Drawing } from "../drawing";
import { isInBox, type Point, type Segment, type Shape } from "../model/geometry";
import { type Snap, snap, type Targets } from "../model/snapping";
import type { Piece } from "../model/storey";

export interface Pointer {
  at: Point;
  /** How near a thing must be to be meant, in metres. */
  reach: number;
  /** Snapping is off. */
  isFree: boolean;
  isAdding: boolean;
}

export interface Sketch {
  shapes?: Shape[];
  snap?: Snap;
  /** Their lengths are shown. */
  measures?: Segment[];
  hovered?: Piece;
  pictureShift?: Point;
  cursor?: string;
}

export interface Drag {
  move(pointer: Pointer): Sketch;
  drop(pointer: Pointer): void;
}

export interface Gesture {
  hover(pointer: Pointer): Sketch;
  click(pointer: Pointer): void;
  /** With none, a drag moves the sheet. */
  drag?(start: Pointer): Drag | null;
  doubleClick?(pointer: Pointer): void;
  /** Ends the trail of corners. */
  finish?(): void;
}

export function gridStep({ isFree }: Pointer): number {
  return isFree ? 0.01 : Math.max(0.05, roundLength(useCamera.getState().pxPerM, 1.5));
}

/** The corners and walls in sight, with those of the level below, and without those that are on the move. */
export function targetsOf({ storey, below }: Drawing, moving: Piece[] = []): Targets {
  const [sight, skipped] = [boxInSight(useCamera.getState()), new Set(moving.map((own) => own.index))];
  const storeys = below ? [storey, below] : [storey];
  const pieces = storeys
    .flatMap((own) => own.pieces)
    .filter((own) => !skipped.has(own.index) && (own.form === "polygon" || own.role === "wall"));
  return {
    corners: pieces.flatMap((own) => own.runs.flat()).filter((own) => isInBox(sight, own)),
    walls: storeys.flatMap((own) => own.walls.filter(({ of }) => !skipped.has(of.index))).map((own) => own.line),
  };
}

export function snapped(pointer: Pointer, targets: Targets, at = pointer.at): Snap {
  return pointer.isFree ? { at, to: null, guides: [] } : snap(at, targets, pointer.reach, gridStep(pointer));
}
