// What can be seen from a point in the building, for the view through someone's eyes.

import type { Vector3 } from "three";
import type { Area, Wall } from "../generated/protocol";
import type { Cue } from "./cue";
import { smokeAt } from "./smoke";

type Point = [number, number];

function crosses([a, b]: Wall["line"], c: Point, d: Point): boolean {
  const side = (p: Point, q: Point, r: Point) => (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0]);
  return side(a, b, c) !== side(a, b, d) && side(c, d, a) !== side(c, d, b);
}

function contains({ rings }: Area, at: Point): boolean {
  const edges = rings.flatMap((ring) => ring.map((own, index): Wall["line"] => [own, ring.at(index - 1) as Point]));
  return edges.filter((own) => crosses(own, at, [at[0] + 1e6, at[1] + 1])).length % 2 === 1;
}

const floorUnder = ({ storeys }: Cue, eyes: Vector3) => storeys.at(eyes.z - 1.4);

/** The extinction coefficient round the eyes, per metre. */
export function smokeRound(cue: Cue, eyes: Vector3): number {
  const isHere = (own: Area) => own.shape !== "zone" && own.zs.some((z) => cue.storeys.at(z) === floorUnder(cue, eyes));
  const area = cue.plan.areas.find((own) => isHere(own) && contains(own, [eyes.x, eyes.y]));
  const room = area && cue.run.things.get(area.id);
  if (!room?.smoke_along) return room?.smoke ?? 0;
  const [[x0, y0], [x1, y1]] = room.smoke_along.line;
  return smokeAt(room, ((eyes.x - x0) * (x1 - x0) + (eyes.y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2));
}

/** Whether it is on the same level, with no wall or shut door between. */
export function isInSight(cue: Cue, eyes: Vector3, at: Vector3): boolean {
  const { plan, run, storeys } = cue;
  const [storey, near] = [floorUnder(cue, eyes), at.clone().lerp(eyes, 0.02)];
  const hides = ({ line, z }: Pick<Wall, "line" | "z">) =>
    crosses(line, [eyes.x, eyes.y], [near.x, near.y]) && storeys.at(z) === storey;
  const isShut = (id: number) => !run.things.get(id)?.is.includes("open");
  return (
    storeys.at(at.z) === storey && !plan.walls.some(hides) && !plan.gates.some((own) => isShut(own.id) && hides(own))
  );
}
