// What every part of the stage is given to draw one picture by.

import type { Vector3 } from "three";
import type { Plan } from "../generated/protocol";
import type { Run } from "../link/run";
import type { Batches } from "./batch";
import { lineageOf } from "./colours";
import type { Storeys } from "./storeys";
import type { View } from "./view";

export interface Cue {
  run: Run;
  plan: Plan;
  view: View;
  storeys: Storeys;
  batches: Batches;
  /** The run's, between its frames. What moves of itself goes by this, so a paused run costs nothing. */
  timeS: number;
  /** Real, since the last picture. */
  elapsedS: number;
  /** In the middle of the picture. */
  pixelsPerM: number;
  /** Of the things that have been drawn. */
  spots: Spot[];
  /** Set by whatever has yet to come to rest. */
  isMoving: boolean;
}

/** Where a thing or an actor is drawn, for pointing at it and naming it. */
export interface Spot {
  id: number;
  at: Vector3;
  height_m: number;
  radius_m: number;
}

/** The entry of its nearest kind that has one. */
export function byKind<T>(plan: Plan, kind: string, table: Record<string, T>): T | undefined {
  const nearest = lineageOf(plan, kind).find((own) => Object.hasOwn(table, own));
  return nearest === undefined ? undefined : table[nearest];
}

/** Walls are cut off low, so that one can see into the rooms. */
export function wallHeight({ camera }: View): number {
  return camera === "eyes" ? 2.8 : 1.1;
}

/** How many times too large to draw what is that wide, so that it can be made out from above. */
export function enlargement({ view, pixelsPerM }: Cue, width_m: number, pixels: number, most: number): number {
  return view.camera === "eyes" ? 1 : Math.min(Math.max(pixels / (width_m * pixelsPerM), 1), most);
}

/** From 0 to 1, and always the same for one id. */
export function lotOf(id: number): number {
  return (id * 0.618034) % 1;
}
