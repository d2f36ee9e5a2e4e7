// Keeps the floors of a 3D level, and says how a feature is put on a level of either sort.

import { useMemo } from "react";
import type { Survey } from "../../generated/editing";
import type { Point } from "./model/geometry";
import type { JsonObject } from "./model/json";
import { elevationAt, type Floor, floorsOf } from "./model/relief";

/** They are kept for while the level is being baked again, or cannot be. */
let known: Floor[] = [];

export function useFloors(survey: Survey | null): Floor[] {
  return useMemo(() => {
    const floors = survey?.reaches.length ? floorsOf(survey) : known;
    if (floors.length + known.length > 0) known = floors;
    return known;
  }, [survey]);
}

/** The ground floor goes without saying. */
export const levelValue = (level: number): number | undefined => level || undefined;

/** None on a flat plan, or where no floor is above another. */
export function elevationOn(floors: Floor[], level: number, points: readonly Point[]): number | undefined {
  const floor = floors.find((own) => own.level === level);
  return floor && floors.length > 1 ? elevationAt(floor, points) : undefined;
}

/** The properties that put what has those points on that level. */
export function onLevel(floors: Floor[], level: number, points: readonly Point[]): JsonObject {
  return { level: floors.length > 0 ? undefined : levelValue(level), elevation: elevationOn(floors, level, points) };
}
