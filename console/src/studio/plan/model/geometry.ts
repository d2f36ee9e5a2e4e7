// Points, segments and outlines, in metres, with y to the north.

export type Point = readonly [x: number, y: number];
export type Segment = readonly [Point, Point];
/** An outline's rings, without the repeat of their first corners; or lines; or points, each in a run of its own. */
type Runs = readonly (readonly Point[])[];
export type Form = "polygon" | "line" | "point";

export interface Shape {
  form: Form;
  runs: Runs;
}

export interface Box {
  min: Point;
  max: Point;
}

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const cross = (a: Point, b: Point): number => a[0] * b[1] - a[1] * b[0];
export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const leftOf = (a: Point): Point => [-a[1], a[0]];
export const middle = ([a, b]: Segment): Point => times(plus(a, b), 0.5);
export const lengthOf = ([a, b]: Segment): number => distance(a, b);
export const directionOf = ([a, b]: Segment): Point => times(minus(b, a), 1 / (distance(a, b) || 1));
/** How far along the segment's line the point lies. */
export const along = (segment: Segment, point: Point): number => dot(minus(point, segment[0]), directionOf(segment));
/** How far from the segment's line the point lies. */
export const offLine = (segment: Segment, point: Point): number =>
  Math.abs(cross(directionOf(segment), minus(point, segment[0])));
export const pointAlong = (segment: Segment, metres: number): Point =>
  plus(segment[0], times(directionOf(segment), metres));
export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Adding zero turns -0 into 0. */
export const toCentimetre = (metres: number): number => Math.round(metres * 100) / 100 + 0;
export const rounded = (point: Point): Point => [toCentimetre(point[0]), toCentimetre(point[1])];

function nearestOn(segment: Segment, point: Point): Point {
  return pointAlong(segment, clamp(along(segment, point), 0, lengthOf(segment)));
}

export function distanceTo(segment: Segment, point: Point): number {
  return distance(nearestOn(segment, point), point);
}

/** The item with the lowest measure, if that is under the limit. */
export function lowest<T>(items: Iterable<T>, measure: (item: T) => number, limit = Infinity): T | undefined {
  let [best, least] = [undefined as T | undefined, limit];
  for (const item of items) {
    const own = measure(item);
    if (own < least) [best, least] = [item, own];
  }
  return best;
}

export function edgesOfRun(form: Form, run: readonly Point[]): Segment[] {
  const starts = form === "polygon" ? run : run.slice(0, -1);
  return starts.map((point, index) => [point, run[(index + 1) % run.length] as Point]);
}

export function edgesOf({ form, runs }: Shape): Segment[] {
  return runs.flatMap((run) => edgesOfRun(form, run));
}

export function isInside(rings: Runs, [x, y]: Point): boolean {
  const crosses = ([a, b]: Segment) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]);
  return edgesOf({ form: "polygon", runs: rings }).filter(crosses).length % 2 === 1;
}

export function areaOf(ring: readonly Point[]): number {
  const [first = [0, 0] as Point] = ring;
  const twice = edgesOfRun("polygon", ring).reduce((sum, [a, b]) => sum + cross(minus(a, first), minus(b, first)), 0);
  return Math.abs(twice) / 2;
}

export function boxOf(points: Iterable<Point>): Box | null {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, bottom, right, top] = [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)];
  }
  return left <= right ? { min: [left, bottom], max: [right, top] } : null;
}

export const sizeOf = ({ min, max }: Box): Point => minus(max, min);

export function isInBox({ min, max }: Box, [x, y]: Point, margin = 0): boolean {
  return x >= min[0] - margin && x <= max[0] + margin && y >= min[1] - margin && y <= max[1] + margin;
}

/** Anticlockwise from the south-west, as GeoJSON would have it. */
export function rectangle(a: Point, b: Point): Point[] {
  const { min, max } = boxOf([a, b]) as Box;
  return [min, [max[0], min[1]], max, [min[0], max[1]]];
}

/** Whether it is a rectangle that lies along the axes. */
export function isUpright(shape: Shape): boolean {
  const edges = edgesOf(shape);
  return shape.form === "polygon" && edges.length === 4 && edges.every(([a, b]) => a[0] === b[0] || a[1] === b[1]);
}

/** The widest stretch of the outline at half its height, where a name fits even in an L. */
export function waistOf(rings: Runs, { min, max }: Box): Segment {
  const y = (min[1] + max[1]) / 2;
  const xs = edgesOf({ form: "polygon", runs: rings })
    .filter(([a, b]) => a[1] > y !== b[1] > y)
    .map(([a, b]) => a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
    .sort((a, b) => a - b);
  const stretches = edgesOfRun(
    "line",
    xs.map((x) => [x, y]),
  ).filter((_, index) => index % 2 === 0);
  return lowest(stretches, (own) => -lengthOf(own)) ?? [min, max];
}

export type Move = (point: Point, run: number, index: number) => Point;

export function moved({ form, runs }: Shape, move: Move): Shape {
  return { form, runs: runs.map((points, run) => points.map((point, index) => move(point, run, index))) };
}
