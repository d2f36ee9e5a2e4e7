// Where doors, openings and exits go: along walls, between rooms, and into stairs and lifts.

import {
  along,
  clamp,
  directionOf,
  distanceTo,
  edgesOf,
  isInBox,
  isInside,
  leftOf,
  lengthOf,
  lowest,
  middle,
  minus,
  offLine,
  type Point,
  plus,
  pointAlong,
  type Segment,
  type Shape,
  times,
} from "./geometry";
import { isGate, isShaft } from "./kinds";
import { extentOf, type Piece, roomAt, type Storey, type Wall } from "./storey";

/** A gate cuts every wall that runs along it this near. */
const CUTS_WITHIN_M = 0.3;
const SAME_WALL_M = 0.05;
/** What is left of a wall beside a gap, where there is room. */
const JAMB_M = 0.1;
const SAMPLE_M = 0.1;
const NARROWEST_M = 0.7;

export function wallNear({ walls }: Storey, at: Point, reach: number): Segment | undefined {
  const near = walls.filter((own) => isInBox(own.of.box, at, reach));
  return lowest(near, (own) => distanceTo(own.line, at), reach)?.line;
}

/** The stretch of a wall about a point, up to where any other that runs along it ends. A gap there straddles no corner. */
function stretchAbout({ walls }: Storey, wall: Segment, place: number): [number, number] {
  let [from, to] = [0, lengthOf(wall)];
  for (const { line } of walls) {
    if (line.some((end) => offLine(wall, end) > SAME_WALL_M)) continue;
    for (const end of line.map((own) => along(wall, own))) {
      if (end <= place) from = Math.max(from, end);
      else to = Math.min(to, end);
    }
  }
  return to - from < NARROWEST_M ? [0, lengthOf(wall)] : [from, to];
}

/** A gap in that wall, as near the point as it fits. Its start is a multiple of `step` along the wall. */
export function gapIn(storey: Storey, wall: Segment, at: Point, widthM: number, step: number): Segment {
  const place = clamp(along(wall, at), 0.01, lengthOf(wall) - 0.01);
  const [from, to] = stretchAbout(storey, wall, place);
  const width = Math.min(widthM, to - from);
  const jamb = Math.min(JAMB_M, (to - from - width) / 2);
  const wanted = step > 0 ? Math.round((place - width / 2) / step) * step : place - width / 2;
  const start = clamp(wanted, from + jamb, to - jamb - width);
  return inOrder([pointAlong(wall, start), pointAlong(wall, start + width)]);
}

/** From west to east, or else from south to north. */
export function inOrder([a, b]: Segment): Segment {
  return (Math.abs(a[0] - b[0]) > 1e-6 ? a[0] < b[0] : a[1] < b[1]) ? [a, b] : [b, a];
}

export function lineOf({ runs: [run = []] }: Shape): Segment {
  return [run[0] as Point, run.at(-1) as Point];
}

function runsAlong(gap: Segment, wall: Segment): boolean {
  return distanceTo(wall, middle(gap)) <= CUTS_WITHIN_M && gap.every((end) => offLine(wall, end) <= CUTS_WITHIN_M);
}

function eitherSide(line: Segment, at: Point): Point[] {
  const step = times(leftOf(directionOf(line)), CUTS_WITHIN_M);
  return [plus(at, step), minus(at, step)];
}

const isThoroughfare = (room: Piece) => /corridor|hall|lobby|landing/i.test(`${room.kind} ${room.name}`);

/** The room that one would call it after. */
export function roomOfGap(storey: Storey, gap: Segment): Piece | undefined {
  const rooms = eitherSide(gap, middle(gap))
    .flatMap((side) => roomAt(storey, side) ?? [])
    .filter((own) => own.name && own.role !== "floor");
  const shaft = rooms.find((own) => isShaft(own.role));
  return shaft ?? lowest(rooms, (own) => extentOf(own) * (isThoroughfare(own) ? 100 : 1));
}

export function gapsOf({ pieces }: Storey, shape: Shape): Piece[] {
  const edges = edgesOf(shape);
  return pieces.filter((own) => isGate(own.role) && edges.some((edge) => runsAlong(lineOf(own), edge)));
}

/** The gaps that would be left in no wall if these walls went. */
export function ridersOf({ pieces, walls }: Storey, goes: (wall: Wall) => boolean): Piece[] {
  const [going, staying] = [walls.filter(goes), walls.filter((own) => !goes(own))];
  const isIn = (gap: Segment, some: Wall[]) =>
    some.some((own) => isInBox(own.of.box, gap[0], 1 + lengthOf(gap)) && runsAlong(gap, own.line));
  return pieces.filter((own) => isGate(own.role) && isIn(lineOf(own), going) && !isIn(lineOf(own), staying));
}

export type Shaft = Shape & Pick<Piece, "role">;

/** Where stairs or a lift would best open on to a room of this level, if any adjoins. `storey` need not have the shaft. */
export function wayInto(storey: Storey, shaft: Shaft, widthM: number): Segment | undefined {
  const stretches = edgesOf(shaft).flatMap((edge) => {
    const found: { room: Piece; from: number; to: number; edge: Segment }[] = [];
    const count = clamp(Math.round(lengthOf(edge) / SAMPLE_M), 1, 200);
    const step = lengthOf(edge) / count;
    for (let index = 0; index < count; index++) {
      const outside = eitherSide(edge, pointAlong(edge, (index + 0.5) * step)).find(
        (own) => !isInside(shaft.runs, own),
      );
      const room = outside && roomAt(storey, outside);
      const last = found.at(-1);
      if (last && last.room === room && last.to > (index - 0.5) * step) last.to += step;
      else if (room) found.push({ room, from: index * step, to: (index + 1) * step, edge });
    }
    return found.filter((own) => own.to - own.from >= NARROWEST_M && !isShaft(own.room.role));
  });
  // Stairs are entered at an end, which is a short side.
  const best = lowest(stretches, (own) => lengthOf(own.edge) * (isThoroughfare(own.room) ? 1 : 3));
  if (!best) return undefined;
  const { edge, from, to } = best;
  // Doors half-way along their long side would leave no room to climb.
  const isSideways = shaft.role === "stairs" && edgesOf(shaft).some((own) => lengthOf(own) < lengthOf(edge) - SAMPLE_M);
  const span = isSideways ? Math.min(to - from, widthM + 2 * JAMB_M) : to - from;
  const start = from <= lengthOf(edge) - to + SAMPLE_M ? from : to - span;
  return centred([pointAlong(edge, start), pointAlong(edge, start + span)], widthM);
}

export function centred(wall: Segment, widthM: number): Segment {
  const spare = Math.max(JAMB_M, (lengthOf(wall) - widthM) / 2);
  return inOrder([pointAlong(wall, spare), pointAlong(wall, lengthOf(wall) - spare)]);
}
