// Builds what stands still: walls, stairs, furniture, and the ground of a 3D model.

import { BufferGeometry, ExtrudeGeometry, Group, Path, Shape, Vector2, Vector3 } from "three";
import type { Area, Plan, Solid, Wall } from "../generated/protocol";
import { Batch } from "./batch";
import { box, type Piece, unlit } from "./shapes";
import type { Storeys } from "./storeys";

const THINNEST_WALL_M = 0.14;
const RISER_M = 0.18;

export function shapeOf([outline = [], ...holes]: Area["rings"]): Shape {
  const points = (ring: [number, number][]) => ring.map((own) => new Vector2(...own));
  const shape = new Shape(points(outline));
  shape.holes.push(...holes.map((own) => new Path(points(own))));
  return shape;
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

function solid({ rings, z, height_m }: Solid, wall_m: number): Piece[] {
  const high = Math.min(height_m ?? wall_m, 2 * wall_m);
  return [{ paint: height_m === null ? "#a9a398" : "#d3c4ab", shape: prism(rings, z, high) }];
}

/** Steps across the whole of its outline, from one end to the other. */
function steps({ rings, slope }: Area): Piece[] {
  if (!slope) return [];
  const [foot, head] = [new Vector3(...slope[0]), new Vector3(...slope[1])];
  const way = new Vector2(head.x - foot.x, head.y - foot.y);
  const aside = (rings[0] ?? []).map(([x, y]) => way.cross(new Vector2(x - foot.x, y - foot.y)) / way.length());
  const [left, right] = [Math.max(...aside), Math.min(...aside)];
  const count = Math.min(Math.max(Math.round((head.z - foot.z) / RISER_M), 2), 60);
  const [tread, riser] = [way.length() / count, (head.z - foot.z) / count];
  return Array.from({ length: count }, (_, index) => {
    const step = box(
      index % 2 ? "#c3cad3" : "#dde2e8",
      [tread, left - right, 2 * riser],
      [(index + 0.5) * tread, (left + right) / 2, (index - 0.5) * riser],
    );
    step.shape.rotateZ(way.angle()).translate(foot.x, foot.y, foot.z);
    return step;
  });
}

function relief(triangles: Plan["relief"]): Piece[] {
  if (triangles.length === 0) return [];
  const shape = new BufferGeometry().setFromPoints(triangles.flat().map((own) => new Vector3(...own)));
  shape.computeVertexNormals();
  return [{ paint: "#d9dfd3", shape }];
}

/** A group for each storey. */
export function buildScenery(plan: Plan, storeys: Storeys, wall_m: number): Group[] {
  return storeys.all.map((storey) => {
    const isHere = (z: number) => storeys.at(z) === storey;
    const pieces = [
      ...plan.walls.filter((own) => isHere(own.z)).flatMap((own) => wall(own, wall_m)),
      ...plan.solids.filter((own) => isHere(own.z)).flatMap((own) => solid(own, wall_m)),
      ...plan.areas.filter((own) => own.zs.some(isHere)).flatMap(steps),
      ...relief(plan.relief.filter(([[, , z]]) => isHere(z))),
    ];
    if (pieces.length === 0) return new Group();
    const batch = new Batch(pieces).add(new Vector3(), 0, [1, 1, 1]);
    batch.flush();
    return new Group().add(batch.mesh);
  });
}
