// The walkable floors of a 3D level. What is drawn over one has an `elevation`, where a flat plan's has a `level`.

import type { Survey } from "../../../generated/editing";
import {
  type Box,
  boxOf,
  clamp,
  cross,
  distanceTo,
  edgesOfRun,
  isInside,
  lowest,
  middle,
  minus,
  type Point,
  toCentimetre,
} from "./geometry";
import type { Feature, Plan } from "./reading";

interface Facet {
  corners: [Point, Point, Point];
  elevations: [number, number, number];
}

export interface Floor {
  level: number;
  facets: Facet[];
  box: Box;
  /** The elevations of its lowest and its highest facet. Those of two floors do not overlap. */
  low: number;
  high: number;
}

/** The mesh keeps clear of walls, so what is this near it is on it. */
const BESIDE_M = 0.5;

const meanOf = ({ elevations: [a, b, c] }: Facet): number => (a + b + c) / 3;

/** Rising. A flat plan has none. */
export function floorsOf({ reaches }: Survey): Floor[] {
  const patches =
    reaches.find((own) => own.body === "walking")?.patches.filter((own) => own.elevations.length > 0) ?? [];
  const levels = [...new Set(patches.map((own) => own.level))].sort((a, b) => a - b);
  return levels.map((level) => {
    const facets = patches
      .filter((own) => own.level === level)
      .flatMap(({ triangles, elevations }) =>
        triangles.map((corners, index) => ({ corners, elevations: elevations[index] as Facet["elevations"] })),
      );
    const means = facets.map(meanOf).sort((a, b) => a - b);
    const box = boxOf(facets.flatMap((own) => own.corners)) as Box;
    return { level, facets, box, low: means[0] as number, high: means.at(-1) as number };
  });
}

function gapTo({ corners }: Facet, at: Point): number {
  return isInside([corners], at) ? 0 : Math.min(...edgesOfRun("polygon", corners).map((own) => distanceTo(own, at)));
}

const nearestFacet = ({ facets }: Floor, at: Point, limit?: number) => lowest(facets, (own) => gapTo(own, at), limit);

const centreOf = (points: readonly Point[]): Point => {
  const box = boxOf(points);
  return box ? middle([box.min, box.max]) : [0, 0];
};

/** Of the floor amid those points, or nearest to there. It always leads back to this floor. */
export function elevationAt(floor: Floor, points: readonly Point[]): number {
  const at = centreOf(points);
  const facet = nearestFacet(floor, at) as Facet;
  const [[a, b, c], [za, zb, zc]] = [facet.corners, facet.elevations];
  const [ab, ac, own] = [minus(b, a), minus(c, a), minus(at, a)];
  const onPlane = za + ((zb - za) * cross(own, ac) + (zc - za) * cross(ab, own)) / (cross(ab, ac) || Infinity);
  const onFacet = clamp(onPlane, Math.min(za, zb, zc), Math.max(za, zb, zc));
  return toCentimetre(clamp(onFacet, floor.low, floor.high));
}

/** With no elevation, the engine takes the lowest floor that is there. */
export function levelAt(floors: Floor[], at: Point, elevation: string | undefined): number {
  if (floors.length === 1) return floors[0]?.level ?? 0;
  const z = Number.parseFloat(elevation?.replace(",", ".") ?? "");
  const floor = Number.isFinite(z)
    ? lowest(floors, ({ low, high }) => Math.abs(z - clamp(z, low, high)))
    : floors.find((own) => nearestFacet(own, at, BESIDE_M));
  return (floor ?? floors[0])?.level ?? 0;
}

function onItsFloor(feature: Feature, floors: Floor[]): Feature {
  const { form, runs, properties } = feature;
  const [at, from, to] = [centreOf(runs.flat()), properties.get("elevation"), properties.get("toelevation")];
  const level = levelAt(floors, at, from);
  const isOnAll = form === "polygon" && !from;
  const levels = isOnAll ? floors.map((own) => own.level) : [level, to ? levelAt(floors, at, to) : level];
  return { ...feature, level, levels: [...new Set(levels)].sort((a, b) => a - b) };
}

/** With each feature on the level of its elevation. A zone that has none takes in every floor. */
export function overFloors(plan: Plan, floors: Floor[]): Plan {
  return floors.length === 0 ? plan : { ...plan, features: plan.features.map((own) => onItsFloor(own, floors)) };
}
