// One level of a plan: what is on it in the order of drawing, its walls, and what lies at a point.

import {
  areaOf,
  type Box,
  boxOf,
  distance,
  distanceTo,
  edgesOf,
  isInBox,
  isInside,
  lengthOf,
  lowest,
  type Point,
  type Segment,
} from "./geometry";
import { isEnclosed, isShaft, type Kinds, type Role, roleOf } from "./kinds";
import type { Feature, Plan } from "./reading";

export interface Piece extends Feature {
  role: Role;
  box: Box;
}

export interface Wall {
  line: Segment;
  of: Piece;
}

export interface Storey {
  level: number;
  /** The lowest first. */
  pieces: Piece[];
  walls: Wall[];
}

const LAYERS: Role[][] = [
  ["floor", "room", "stairs", "lift"],
  ["zone", "refuge"],
  ["solid"],
  ["wall"],
  ["door", "opening", "exit", "link", "line"],
  ["thing"],
];

export function storeyOf(plan: Plan, kinds: Kinds, level: number): Storey {
  const pieces = plan.features
    .filter((own) => own.levels.includes(level) && own.runs.length > 0)
    .map((own) => {
      const piece = { ...own, role: roleOf(kinds, own.form, own.kind), box: boxOf(own.runs.flat()) as Box };
      return { piece, layer: LAYERS.findIndex((roles) => roles.includes(piece.role)), area: areaOf(own.runs[0] ?? []) };
    })
    .sort((a, b) => a.layer - b.layer || b.area - a.area)
    .map((own) => own.piece);
  const walls = pieces
    .filter((own) => isEnclosed(own.role) || own.role === "wall")
    .flatMap((of) => edgesOf(of).map((line) => ({ line, of })))
    .filter((own) => lengthOf(own.line) > 0);
  return { level, pieces, walls };
}

/** All that is at a point, with what is most likely meant first. */
export function piecesAt({ pieces }: Storey, at: Point, reach: number): Piece[] {
  const near = pieces.filter((own) => isInBox(own.box, at, reach));
  const gap = (own: Piece) =>
    own.form === "point"
      ? Math.min(...own.runs.flat().map((point) => distance(point, at)))
      : Math.min(...edgesOf(own).map((edge) => distanceTo(edge, at))) + (own.role === "wall" ? reach / 4 : 0);
  const marks = near.filter((own) => own.form !== "polygon" && gap(own) <= reach).sort((a, b) => gap(a) - gap(b));
  const areas = near.filter((own) => own.form === "polygon" && isInside(own.runs, at));
  const solids = areas.filter((own) => own.role === "solid").reverse();
  const places = areas.filter((own) => own.role !== "solid").sort((a, b) => extentOf(a) - extentOf(b));
  return [...marks, ...solids, ...places];
}

export function extentOf(piece: Piece): number {
  return areaOf(piece.runs[0] ?? []);
}

/** The innermost that has the point. */
export function roomAt({ pieces }: Storey, at: Point): Piece | undefined {
  const rooms = pieces.filter((own) => isEnclosed(own.role) && isInBox(own.box, at) && isInside(own.runs, at));
  return lowest(rooms, extentOf);
}

/** Stairs and lifts may lead to a level that has none. */
export function hasRooms({ walls }: Storey): boolean {
  return walls.some((own) => !isShaft(own.of.role));
}

export function levelsOf(plan: Plan): number[] {
  const all = [...plan.features.flatMap((own) => own.levels), ...plan.underlays.map((own) => own.level)];
  return [...new Set(all)].sort((a, b) => a - b);
}
