// Builds what stands still: walls, stairs, furniture, and the ground of a 3D model.

import { Box2, BufferGeometry, ExtrudeGeometry, Group, Path, Shape, Vector2, Vector3 } from "three";
import type { Area, Plan, Solid, Wall } from "../generated/protocol";
import type { Run } from "../link/run";
import { Batch } from "./batch";
import { box, type Piece, unlit } from "./shapes";
import type { Storeys } from "./storeys";

const THINNEST_WALL_M = 0.14;
/** Rooms whose walls are drawn higher than this have ceilings. */
const HEAD_M = 2;
const RISER_M = 0.18;
/** The colour and the height of what is known only by its name. */
const FURNITURE: [RegExp, string, number][] = [
  [/\b(bed|cot|couch)\b/i, "#b5cde4", 0.55],
  [/\b(desk|table|counter|bench)\b/i, "#dcbf94", 0.75],
  [/\b(island|isle|hedge)\b/i, "#a9cc8f", 0.5],
  [/\bfire (engine|truck)\b/i, "#e8756b", 2.2],
  [/\b(ambulance|lorry|truck|van|bus)\b/i, "#f4f6f8", 2.2],
];

/** Open ground has no kinds of its own, so its name is all there is to go by. */
export const GROUNDS: [RegExp, string][] = [
  [/\b(sea|ocean|lake|river|bay|water)$/i, "#bfdff0"],
  [/\b(road|street|motorway|car park|yard)$/i, "#d2d6db"],
  [/\b(playground|garden|park|lawn|field|meadow)$/i, "#d5e9c4"],
  [/\b(sand|sandpit|beach)$/i, "#f0c862"],
];

export function shapeOf([outline = [], ...holes]: Area["rings"]): Shape {
  const points = (ring: [number, number][]) => ring.map((own) => new Vector2(...own));
  const shape = new Shape(points(outline));
  shape.holes.push(...holes.map((own) => new Path(points(own))));
  return shape;
}

export function boxOf([outline = []]: Area["rings"]): Box2 {
  return new Box2().setFromPoints(outline.map((own) => new Vector2(...own)));
}

export function prism(rings: Area["rings"], z: number, height_m: number): BufferGeometry {
  return new ExtrudeGeometry(shapeOf(rings), { depth: height_m, bevelEnabled: false }).translate(0, 0, z);
}

function wall({ line: [[x0, y0], [x1, y1]], z, thickness_m }: Wall, high: number): Piece[] {
  const thick = Math.max(thickness_m, THINNEST_WALL_M);
  const long = Math.hypot(x1 - x0, y1 - y0) + THINNEST_WALL_M;
  const pieces = [
    box("#fbf8f2", [long, thick, high], [0, 0, high / 2]),
    box("#aab2bc", [long + 0.02, thick + 0.02, 0.1], [0, 0, 0.05]),
    unlit(box("#3b4655", [long, thick, 0.02], [0, 0, high + 0.01])),
  ];
  for (const { shape } of pieces)
    shape.rotateZ(Math.atan2(y1 - y0, x1 - x0)).translate((x0 + x1) / 2, (y0 + y1) / 2, z);
  return pieces;
}

function solid({ name, rings, z, height_m }: Solid, wall_m: number): Piece[] {
  const [, paint = "#b9b4aa", usual_m = wall_m] = FURNITURE.find(([words]) => words.test(name ?? "")) ?? [];
  const high = Math.min(height_m ?? usual_m, 2 * wall_m);
  return [{ paint, shape: prism(rings, z, high) }];
}

/** The part of an outline that is on one side of a height: above it if `sign` is 1. */
function clipped(corners: Vector3[], z: number, sign: number): Vector3[] {
  return corners.flatMap((own, index) => {
    const last = corners.at(index - 1) as Vector3;
    const [isIn, wasIn] = [sign * (own.z - z) >= 0, sign * (last.z - z) >= 0];
    const cut = isIn === wasIn ? [] : [last.clone().lerp(own, (z - last.z) / (own.z - last.z))];
    return isIn ? [...cut, own] : cut;
  });
}

/** Its slope is sliced by height, and each slice is a step. */
function steps({ treads, zs }: Area): Piece[] {
  const [foot = 0, head = 0] = [zs[0], zs.at(-1)];
  const count = Math.min(Math.max(Math.round((head - foot) / RISER_M), 2), 60);
  const riser = (head - foot) / count;
  return treads.flatMap((triangle) =>
    Array.from({ length: count + 1 }, (_, index) => {
      const [z, corners] = [foot + index * riser, triangle.map((own) => new Vector3(...own))];
      const slice = clipped(clipped(corners, z - riser / 2, 1), z + riser / 2, -1);
      if (slice.length < 3) return [];
      const shape = prism([slice.map(({ x, y }) => [x, y])], z - riser, riser + 0.01);
      return [{ paint: index % 2 ? "#bcc4ce" : "#f2f4f7", shape }];
    }).flat(),
  );
}

function ceiling({ rings, shape }: Area, name: string, z: number): Piece[] {
  const isCovered = (shape === "room" || shape === "lift") && !GROUNDS.some(([words]) => words.test(name));
  return isCovered ? [unlit({ paint: "#eceff2", shape: prism(rings, z, 0.02) })] : [];
}

function relief(triangles: Plan["relief"]): Piece[] {
  if (triangles.length === 0) return [];
  const shape = new BufferGeometry().setFromPoints(triangles.flat().map((own) => new Vector3(...own)));
  shape.computeVertexNormals();
  return [{ paint: "#d9dfd3", shape }];
}

/** A group for each storey. */
export function buildScenery(plan: Plan, things: Run["things"], storeys: Storeys, wall_m: number): Group[] {
  const nameOf = (id: number) => things.get(id)?.name ?? "";
  return storeys.all.map((storey) => {
    const isHere = (z: number) => storeys.at(z) === storey;
    const pieces = [
      ...plan.walls.filter((own) => isHere(own.z)).flatMap((own) => wall(own, wall_m)),
      ...plan.solids.filter((own) => isHere(own.z)).flatMap((own) => solid(own, wall_m)),
      ...plan.areas.filter((own) => own.zs.some(isHere)).flatMap(steps),
      ...plan.areas
        .filter((own) => wall_m > HEAD_M && own.zs.some(isHere))
        .flatMap((own) => ceiling(own, nameOf(own.id), storey.z + wall_m - 0.02)),
      ...relief(plan.relief.filter(([[, , z]]) => isHere(z))),
    ];
    if (pieces.length === 0) return new Group();
    const batch = new Batch(pieces).add(new Vector3(), 0, [1, 1, 1]);
    batch.flush();
    return new Group().add(batch.mesh);
  });
}
