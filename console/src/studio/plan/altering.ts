// Moves, classifies, names and removes the features that a plan has.

import type { Draft } from "../../generated/editing";
import { placing, waysInto } from "./adding";
import { change, type Drawing, storeyAt } from "./drawing";
import { onLevel } from "./floors";
import { gapsOf, ridersOf } from "./model/gaps";
import { type Move, type Point, plus } from "./model/geometry";
import { applied, type Change, type JsonObject } from "./model/json";
import { isShaft, roleOf } from "./model/kinds";
import { isPlainName } from "./model/naming";
import { type Feature, readPlan } from "./model/reading";
import type { Piece } from "./model/storey";
import { addFeatures, movePoints, removeFeatures, setProperties } from "./model/writing";
import { called, namerOf, usersOf } from "./names";
import { goToLevel, select } from "./view";

/** Those that it shares with no stairs or lift but the ones in `company`. */
function ownDoors(drawing: Drawing, shaft: Piece, level: number, company = new Set([shaft.index])): Piece[] {
  const storey = storeyAt(drawing, level);
  const others = storey.pieces.filter((own) => isShaft(own.role) && !company.has(own.index));
  const shared = others.flatMap((own) => gapsOf(storey, own));
  return gapsOf(storey, shaft).filter((own) => !shared.includes(own));
}

/** With the doors that stairs and lifts have to themselves, on every level, and the gaps that are in no other walls. */
export function withRiders(drawing: Drawing, pieces: Piece[]): Piece[] {
  const indices = new Set(pieces.map((own) => own.index));
  const shafts = pieces.filter((own) => isShaft(own.role));
  const doors = shafts.flatMap((shaft) => shaft.levels.flatMap((level) => ownDoors(drawing, shaft, level, indices)));
  const all = [...pieces, ...doors, ...ridersOf(drawing.storey, (wall) => indices.has(wall.of.index))];
  return [...new Map(all.map((own) => [own.index, own])).values()];
}

export function reshape(drawing: Drawing, label: string, moves: [Feature, Move][], mergeKey?: string): void {
  if (drawing.plan.isInDegrees) return;
  change(
    drawing,
    label,
    moves.flatMap(([feature, move]) => movePoints(feature, move)),
    mergeKey,
  );
}

export function shift(drawing: Drawing, pieces: Piece[], by: Point, mergeKey?: string): void {
  const moves = withRiders(drawing, pieces).map((own): [Feature, Move] => [own, (point) => plus(point, by)]);
  reshape(drawing, `Move ${called(pieces)}`, moves, mergeKey);
}

export function remove(drawing: Drawing, pieces: Piece[]): void {
  change(drawing, `Delete ${called(pieces)}`, removeFeatures(drawing.plan, withRiders(drawing, pieces)));
  select([]);
}

export function annotate(drawing: Drawing, pieces: Piece[], values: JsonObject): void {
  change(
    drawing,
    `Change ${called(pieces)}`,
    pieces.flatMap((own) => setProperties(drawing.plan, own, values)),
  );
}

/** "The door of Room 1" follows Room 1 to its new name, unless something relies on it. `names` are new by old. */
function followersOf(drawing: Drawing, names: Map<string, string>, changed: Feature[] = []): Change[] {
  const [namer, indices] = [namerOf(drawing), new Set(changed.map((own) => own.index))];
  return drawing.plan.features.flatMap((own) => {
    const [, start, owner = ""] = /^(.*? of )(.*)$/.exec(own.name) ?? [];
    const follows = names.has(owner) && !indices.has(own.index) && usersOf(drawing, own.name).length === 0;
    return follows ? setProperties(drawing.plan, own, { name: namer.like(`${start}${names.get(owner)}`) }) : [];
  });
}

function withFollowers(drawing: Drawing, changes: Map<Feature, JsonObject>): Change[] {
  const names = new Map<string, string>();
  for (const [{ name }, values] of changes) if (name && typeof values.name === "string") names.set(name, values.name);
  const own = [...changes].flatMap(([feature, values]) => setProperties(drawing.plan, feature, values));
  return [...own, ...followersOf(drawing, names, [...changes.keys()])];
}

/** For a file as the server has renamed something in it. */
export function followed(drawing: Drawing, draft: Draft, old: string, name: string): Draft {
  const plan = draft.file === drawing.file ? readPlan(draft.text) : null;
  if (!plan || !("features" in plan)) return draft;
  return { ...draft, text: applied(plan.text, followersOf({ ...drawing, plan }, new Map([[old, name]]))) };
}

/** For a name that nothing relies on. */
export function rename(drawing: Drawing, piece: Piece, name: string): void {
  change(drawing, `Rename ${called([piece])}`, withFollowers(drawing, new Map([[piece, { name: name || undefined }]])));
}

/** "Room 3" becomes "Bedroom 1" with its class, unless something relies on it. */
export function classify(drawing: Drawing, pieces: Piece[], kind: string): void {
  const namer = namerOf(drawing);
  const leads = (role: Piece["role"]) => isShaft(role) || role === "link";
  const valuesOf = (piece: Piece): JsonObject => {
    const role = roleOf(drawing.kinds, piece.form, kind);
    const isRenamed = isPlainName(piece.name, piece.kind) && usersOf(drawing, piece.name).length === 0;
    const isReplaced = role !== piece.role && (leads(role) || leads(piece.role));
    return {
      class: kind,
      ...(isRenamed && { name: namer.forKind(kind) }),
      ...(isReplaced && placing(drawing, role, drawing.storey.level, piece)),
    };
  };
  const differing = pieces.filter((own) => own.kind !== kind).sort((a, b) => a.index - b.index);
  const changes = withFollowers(drawing, new Map(differing.map((own) => [own, valuesOf(own)])));
  change(drawing, `Classify ${called(pieces)}`, changes);
}

export function moveToLevel(drawing: Drawing, pieces: Piece[], level: number): void {
  const all = withRiders(drawing, pieces);
  const changes = all.flatMap((own) =>
    setProperties(drawing.plan, own, onLevel(drawing.floors, level, own.runs.flat())),
  );
  change(drawing, `Change ${called(all)}`, changes);
  goToLevel(
    level,
    pieces.map((own) => own.index),
  );
}

/** It gains a door on each new level. On those that it leaves, it loses any that nothing relies on. */
export function setLevelsServed(drawing: Drawing, shaft: Piece, levels: number[]): void {
  const { plan, storey } = drawing;
  const values =
    shaft.role === "lift"
      ? { level: undefined, to_level: undefined, levels }
      : { level: levels[0], to_level: levels[1], levels: undefined };
  const gained = plan.isInDegrees ? [] : levels.filter((own) => !shaft.levels.includes(own));
  const lost = shaft.levels
    .filter((own) => !levels.includes(own))
    .flatMap((own) => ownDoors(drawing, shaft, own))
    .filter((own) => usersOf(drawing, own.name).length === 0);
  change(drawing, `Change ${called([shaft])}`, [
    ...setProperties(plan, shaft, values),
    ...removeFeatures(plan, lost),
    ...addFeatures(plan, waysInto(drawing, shaft, called([shaft]), gained, namerOf(drawing))),
  ]);
  const index = shaft.index - lost.filter((own) => own.index < shaft.index).length;
  goToLevel(levels.includes(storey.level) ? storey.level : (levels[0] ?? 0), [index]);
}
