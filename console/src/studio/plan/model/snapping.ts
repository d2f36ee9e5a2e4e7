// Draws a point to a corner, a wall, a right angle, a line through another corner, or the grid, in that order.

import {
  cross,
  directionOf,
  distance,
  distanceTo,
  dot,
  leftOf,
  lowest,
  minus,
  offLine,
  type Point,
  plus,
  type Segment,
  times,
} from "./geometry";

export interface Snap {
  at: Point;
  to: "corner" | "wall" | "right angle" | "in line" | "grid" | null;
  /** Lines to show, from what it is in line with. */
  guides: Segment[];
}

export interface Targets {
  corners: readonly Point[];
  walls: readonly Segment[];
  /** The corners that have just been drawn, to which the next may be square. */
  trail?: readonly Point[];
}

interface Rail {
  through: Point;
  direction: Point;
  to: Snap["to"];
}

const AXES: Point[] = [
  [1, 0],
  [0, 1],
];
/** Lines through other corners are many, and would otherwise leave nowhere free. */
const IN_LINE_SHARE = 0.6;

const toStep = (value: number, step: number) => Math.round(value / step) * step;
const gapTo = ({ through, direction }: Rail, at: Point) => offLine([through, plus(through, direction)], at);

function railsNear(at: Point, { corners, walls, trail = [] }: Targets, reach: number): Rail[] {
  const onWalls = walls
    .filter((wall) => distanceTo(wall, at) < reach)
    .sort((a, b) => distanceTo(a, at) - distanceTo(b, at))
    .map((wall): Rail => ({ through: wall[0], direction: directionOf(wall), to: "wall" }));
  const [last, before] = [trail.at(-1), trail.at(-2)];
  const ahead = last && before ? [directionOf([before, last])] : [];
  const square = (last ? [...ahead, ...ahead.map(leftOf), ...AXES] : [])
    .map((direction): Rail => ({ through: last as Point, direction, to: "right angle" }))
    .filter((own) => gapTo(own, at) < reach);
  const inLine = AXES.flatMap((direction): Rail[] => {
    // Of corners on one line, the nearest gives the shortest guide.
    const measure = (own: Point) => Math.abs(cross(direction, minus(at, own))) + distance(own, at) * 1e-6;
    const through = lowest([...trail, ...corners], measure, reach * IN_LINE_SHARE);
    return through ? [{ through, direction, to: "in line" }] : [];
  });
  return [...onWalls, ...square, ...inLine];
}

function meeting(a: Rail, b: Rail): Point | null {
  const sine = cross(a.direction, b.direction);
  if (Math.abs(sine) < 0.2) return null;
  return plus(a.through, times(a.direction, cross(minus(b.through, a.through), b.direction) / sine));
}

/** On the grid if the rail lies along an axis, and otherwise a whole number of steps from where it starts. */
function slid({ through, direction }: Rail, at: Point, step: number): Point {
  if (Math.abs(direction[1]) < 1e-9) return [toStep(at[0], step), through[1]];
  if (Math.abs(direction[0]) < 1e-9) return [through[0], toStep(at[1], step)];
  return plus(through, times(direction, toStep(dot(minus(at, through), direction), step)));
}

export function snap(at: Point, targets: Targets, reach: number, step: number): Snap {
  const corner = lowest([...(targets.trail ?? []), ...targets.corners], (own) => distance(own, at), reach);
  if (corner) return { at: corner, to: "corner", guides: [] };
  const [first, ...others] = railsNear(at, targets, reach);
  if (!first) return { at: [toStep(at[0], step), toStep(at[1], step)], to: "grid", guides: [] };
  const second = others.find((own) => distance(meeting(first, own) ?? [Infinity, Infinity], at) < 1.5 * reach);
  const point = (second && meeting(first, second)) ?? slid(first, at, step);
  const guides = [first, second].flatMap((own): Segment[] => (own && own.to !== "wall" ? [[own.through, point]] : []));
  return { at: point, to: first.to, guides };
}
