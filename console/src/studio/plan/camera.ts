// Which part of the plan is in sight, and how large.

import { create } from "zustand";
import { type Box, clamp, isInBox, middle, minus, type Point, plus, sizeOf, times } from "./model/geometry";

export interface Camera {
  centre: Point;
  pxPerM: number;
  /** Of the sheet, in pixels. */
  size: Point;
}

const MARGIN_PX = 56;
const [FURTHEST, NEAREST, NEAREST_FIT] = [0.02, 800, 70];
const STEPS_M = [0.01, 0.05, 0.1, 0.5, 1, 5, 10, 50, 100, 500, 1000];
const BLANK: Box = { min: [0, 0], max: [24, 16] };

export const useCamera = create<Camera>(() => ({ centre: [0, 0], pxPerM: 30, size: [0, 0] }));

export function toScreen({ centre, pxPerM, size }: Camera, [x, y]: Point): Point {
  return [size[0] / 2 + (x - centre[0]) * pxPerM, size[1] / 2 - (y - centre[1]) * pxPerM];
}

export function toPlan({ centre, pxPerM, size }: Camera, [x, y]: Point): Point {
  return [centre[0] + (x - size[0] / 2) / pxPerM, centre[1] - (y - size[1] / 2) / pxPerM];
}

export function boxInSight(camera: Camera): Box {
  return { min: toPlan(camera, [0, camera.size[1]]), max: toPlan(camera, [camera.size[0], 0]) };
}

/** The shortest round length that covers so many pixels. */
export function roundLength(pxPerM: number, leastPx: number): number {
  return STEPS_M.find((own) => own * pxPerM >= leastPx) ?? 5000;
}

export function pan(byPx: Point): void {
  useCamera.setState(({ centre, pxPerM }) => ({ centre: plus(centre, [-byPx[0] / pxPerM, byPx[1] / pxPerM]) }));
}

/** What is at that pixel stays there. */
export function zoom(factor: number, aboutPx?: Point): void {
  useCamera.setState((camera) => {
    const pxPerM = clamp(camera.pxPerM * factor, FURTHEST, NEAREST);
    const fixed = aboutPx ? toPlan(camera, aboutPx) : camera.centre;
    return { pxPerM, centre: plus(fixed, times(minus(camera.centre, fixed), camera.pxPerM / pxPerM)) };
  });
}

export function fit(wanted: Box | null): void {
  const box = wanted ?? BLANK;
  const [[width, height], { size }] = [sizeOf(box), useCamera.getState()];
  const pxPerM = Math.min((size[0] - 2 * MARGIN_PX) / width, (size[1] - 2 * MARGIN_PX) / height);
  useCamera.setState({ centre: middle([box.min, box.max]), pxPerM: clamp(pxPerM, FURTHEST, NEAREST_FIT) });
}

/** It moves only if some of the box is out of sight. */
export function bringIntoSight(box: Box): void {
  const sight = boxInSight(useCamera.getState());
  if (isInBox(sight, box.min) && isInBox(sight, box.max)) return;
  const [width, height] = minus(sizeOf(sight), sizeOf(box));
  if (width < 0 || height < 0) fit(box);
  else useCamera.setState({ centre: middle([box.min, box.max]) });
}
