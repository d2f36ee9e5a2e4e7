// Shapes as the data of SVG paths.

import { type Camera, toScreen } from "../camera";
import type { Point, Shape } from "../model/geometry";

export type Projection = (point: Point) => Point;

/** SVG has single precision, which a plan on a national grid would outrun. So it is drawn about a point near by. */
export function originNear([x, y]: Point): Point {
  return [Math.round(x / 10_000) * 10_000, Math.round(y / 10_000) * 10_000];
}

export function about(origin: Point): Projection {
  return ([x, y]) => [x - origin[0], origin[1] - y];
}

export function transformOf(camera: Camera, origin: Point): string {
  return `translate(${toScreen(camera, origin).join(" ")}) scale(${camera.pxPerM})`;
}

/** A point is a line of no length, which a round cap makes a dot. */
export function pathOf({ form, runs }: Shape, project: Projection): string {
  const end = { polygon: "Z", line: "", point: "h0" }[form];
  const pair = (point: Point) => project(point).map((own) => Math.round(own * 1000) / 1000);
  return runs.map((run) => `M${run.map(pair).join(" ")}${end}`).join("");
}
