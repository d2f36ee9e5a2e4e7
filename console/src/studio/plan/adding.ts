// Adds features to the plan: those that are drawn, copied or imported.

import { kindInWords, withArticle } from "../../wording";
import { boxOfAll, change, type Drawing, storeyAt } from "./drawing";
import { elevationOn, levelValue, onLevel } from "./floors";
import { centred, gapsOf, lineOf, roomOfGap, type Shaft, wayInto } from "./model/gaps";
import {
  type Box,
  directionOf,
  edgesOf,
  lengthOf,
  lowest,
  type Point,
  plus,
  type Segment,
  type Shape,
  sizeOf,
  times,
} from "./model/geometry";
import { applied, type JsonObject } from "./model/json";
import { isGate, isShaft, type Role, roleOf } from "./model/kinds";
import type { Namer } from "./model/naming";
import { type Feature, type Plan, readPlan } from "./model/reading";
import type { Piece } from "./model/storey";
import { addFeatures, movePoints, newFeature, removeFeatures, withProperties } from "./model/writing";
import { called, namerOf } from "./names";
import { select } from "./view";

const WAY_IN_M = 1.2;
const APART_M = 0.5;

function add(drawing: Drawing, label: string, values: JsonObject[], selected = values.length): void {
  change(drawing, label, addFeatures(drawing.plan, values));
  select(Array.from({ length: selected }, (_, index) => drawing.plan.features.length + index));
}

/** The properties that put a feature on a level, and have stairs or a lift lead from there. */
export function placing({ levels, floors }: Drawing, role: Role, level: number, { runs }: Shape): JsonObject {
  if (floors.length > 0) return { elevation: elevationOn(floors, level, runs.flat()) };
  const other = levels.find((own) => own > level) ?? levels.findLast((own) => own < level) ?? level + 1;
  if (role === "stairs" || role === "link") return { level, to_level: other, levels: undefined };
  if (role !== "lift") return { level: levelValue(level), to_level: undefined, levels: undefined };
  return { level: undefined, to_level: undefined, levels: levels.length > 1 ? levels : [level, other] };
}

function wayIn(namer: Namer, shaft: string, level: number, line: Segment): JsonObject {
  const name = namer.like(`the level ${level} door of ${shaft}`);
  return newFeature({ class: "Door", name, level: levelValue(level) }, { form: "line", runs: [line] });
}

/** A door on each of those levels: on to a room that adjoins, or else where it is on another level. */
export function waysInto(drawing: Drawing, shaft: Shaft, name: string, levels: number[], namer: Namer): JsonObject[] {
  const found = levels.map((level) => wayInto(storeyAt(drawing, level), shaft, WAY_IN_M));
  const present = drawing.levels.flatMap((level) => gapsOf(storeyAt(drawing, level), shaft)).map(lineOf);
  const usual = found.find(Boolean) ?? present[0] ?? centred(lowest(edgesOf(shaft), lengthOf) as Segment, WAY_IN_M);
  return levels.flatMap((level, index) =>
    gapsOf(storeyAt(drawing, level), shaft).length > 0 ? [] : [wayIn(namer, name, level, found[index] ?? usual)],
  );
}

export function addWayIn(drawing: Drawing, shaft: Piece, level: number): void {
  const doors = waysInto(drawing, shaft, called([shaft]), [level], namerOf(drawing));
  change(drawing, `Add a door to ${called([shaft])}`, addFeatures(drawing.plan, doors));
}

export function draw(drawing: Drawing, kind: string, shape: Shape): void {
  const { storey, kinds } = drawing;
  const role = roleOf(kinds, shape.form, kind);
  const namer = namerOf(drawing);
  const room = isGate(role) && role !== "exit" ? roomOfGap(storey, lineOf(shape)) : undefined;
  const name = room ? namer.like(`the ${kindInWords(kind)} of ${room.name}`) : namer.forKind(kind);
  const place = placing(drawing, role, storey.level, shape);
  const feature = newFeature({ class: kind, name: role === "wall" ? undefined : name, ...place }, shape);
  const levels = (place.levels ?? [place.level, place.to_level]) as number[];
  const doors = isShaft(role) ? waysInto(drawing, { ...shape, role }, name, levels, namer) : [];
  add(drawing, `Draw ${role === "stairs" ? name : withArticle(kindInWords(kind))}`, [feature, ...doors], 1);
}

/** With new names, which those that are called after them or refer to them follow, and so many levels higher. */
function copiesOf(features: Feature[], rise: number, rename: (name: string) => string): JsonObject[] {
  const owned = (name: string) => /^(.* of )(.*)$/.exec(name) ?? [];
  const all = new Set(features.map((own) => own.name));
  const names = new Map<string, string>();
  const renamed = (name: string): string => {
    const [, start, owner = ""] = owned(name);
    if (!names.has(name)) names.set(name, rename(start && all.has(owner) ? start + renamed(owner) : name));
    return names.get(name) as string;
  };
  return features.map((feature) => {
    const { name, level, levels, properties } = feature;
    const [to, destination = ""] = [Number(properties.get("tolevel")), properties.get("destination")];
    const values = {
      ...(name && { name: renamed(name) }),
      ...(destination && all.has(destination) && { destination: renamed(destination) }),
      ...(rise !== 0 && { level: levelValue(level + rise), elevation: undefined }),
      ...(rise !== 0 && Number.isInteger(to) && { to_level: to + rise }),
      ...(rise !== 0 && properties.has("levels") && { levels: levels.map((own) => own + rise) }),
    };
    return { ...withProperties(feature, values), id: undefined };
  });
}

/** Rooms go side by side, and a gap further along its wall. */
function stepAside(pieces: Piece[]): Point {
  const [only] = pieces;
  if (only && pieces.length === 1 && isGate(only.role)) {
    return times(directionOf(lineOf(only)), lengthOf(lineOf(only)) + APART_M);
  }
  const [width] = sizeOf(boxOfAll(pieces) as Box);
  const isPlace = pieces.some((own) => own.form === "polygon" && own.role !== "solid");
  return [isPlace ? width : width + APART_M, 0];
}

export function duplicate(drawing: Drawing, pieces: Piece[]): void {
  if (pieces.length === 0 || drawing.plan.isInDegrees) return;
  const [step, namer] = [stepAside(pieces), namerOf(drawing)];
  const changes = pieces.flatMap((own) => movePoints(own, (point) => plus(point, step)));
  const { features } = readPlan(applied(drawing.plan.text, changes)) as Plan;
  const shifted = features.filter(({ index }) => pieces.some((own) => own.index === index));
  add(
    drawing,
    `Duplicate ${called(pieces)}`,
    copiesOf(shifted, 0, (name) => namer.like(name)),
  );
}

/** All but its exits, its stairs and lifts, and their doors. */
export function copyLevelBelow(drawing: Drawing): void {
  const { below, storey } = drawing;
  if (!below) return;
  const shaftDoors = storey.pieces.filter((own) => gapsOf(storey, own).length > 0).flatMap((own) => gapsOf(below, own));
  const pieces = below.pieces.filter(
    (own) => own.levels.length === 1 && own.role !== "exit" && !shaftDoors.includes(own),
  );
  const namer = namerOf(drawing);
  const copies = copiesOf(
    pieces.toSorted((a, b) => a.index - b.index),
    storey.level - below.level,
    (own) => namer.like(own),
  );
  add(drawing, `Copy level ${below.level}`, copies, 0);
}

/** The imported plan's level 0 becomes the one in sight. */
export function addImported(drawing: Drawing, imported: Plan, replaced: Feature[]): void {
  const { plan, storey, floors } = drawing;
  const namer = namerOf(drawing, replaced);
  const rename = (name: string) => namer.like(namer.has(name) ? `${name} on level ${storey.level}` : name);
  const rest = readPlan(applied(plan.text, removeFeatures(plan, replaced))) as Plan;
  const settled = (own: Feature) => ({
    ...own,
    value: withProperties(own, onLevel(floors, storey.level, own.runs.flat())),
  });
  const copies =
    floors.length > 1
      ? copiesOf(imported.features.map(settled), 0, rename)
      : copiesOf(imported.features, storey.level, rename);
  const text = applied(rest.text, addFeatures(rest, copies));
  change(drawing, "Import a drawing", [{ from: 0, to: plan.text.length, insert: text }]);
  select([]);
}
