// What the engine makes of a feature, by its form and its class, and which classes and qualities suit it.

import type { Kind, Quality } from "../../../generated/editing";
import { squash } from "../../../wording";
import type { Form } from "./geometry";

export type Role =
  | "floor"
  | "room"
  | "stairs"
  | "lift"
  | "zone"
  | "refuge"
  | "solid"
  | "wall"
  | "door"
  | "opening"
  | "exit"
  | "link"
  | "line"
  | "thing";

/** The kinds of a scenario, by their squashed names. */
export type Kinds = ReadonlyMap<string, Kind>;

/** Those of the core library that the tools draw, for while there is no catalogue. */
const CORE = [
  "Room Place",
  "Floor Place",
  "Zone Place",
  "Stairs Room Place",
  "Ramp Stairs Room Place",
  "Lift Room Place",
  "Door Gate",
  "Opening Gate",
  "Exit Gate",
  "Obstacle",
  "Sign",
].map((own): Kind => ({ name: own.replace(/ .*/, ""), lineage: [...own.split(" "), "Thing"], qualities: [] }));
const ABSTRACT = ["Place", "Gate", "Barrier"];
const NEVER_SOLID = ["Place", "Gate", "Actor", "Item", "Hazard", "MeasuringLine"];
const NEVER_POINTS = ["Place", "Gate", "Actor", "MeasuringLine"];
/** A run keeps these up itself. */
const OF_THE_RUN = ["queue", "being opened", "carloads"];

export function kindsOf(kinds: Kind[] = []): Kinds {
  return new Map([...CORE, ...kinds].map((own) => [squash(own.name), own]));
}

export function lineageOf(kinds: Kinds, kind: string): string[] {
  return kinds.get(squash(kind))?.lineage ?? [];
}

export function roleOf(kinds: Kinds, form: Form, kind: string): Role {
  const lineage = lineageOf(kinds, kind);
  const own = squash(kind);
  const among = (roles: Record<string, Role>) => Object.entries(roles).find(([name]) => lineage.includes(name))?.[1];
  if (form === "point") return "thing";
  if (form === "line") {
    if (own === "wall" || own === "link") return own;
    return among({ Exit: "exit", Opening: "opening", Gate: "door" }) ?? "line";
  }
  if (own === "wall" || (lineage.length > 0 && !lineage.includes("Place"))) return "solid";
  const place = among({
    Stairs: "stairs",
    Lift: "lift",
    Floor: "floor",
    Room: "room",
    Refuge: "refuge",
    Place: "zone",
  });
  return place ?? "room";
}

export const isGate = (role: Role): boolean => role === "door" || role === "opening" || role === "exit";
export const isShaft = (role: Role): boolean => role === "stairs" || role === "lift";
/** Whether its outline is a wall, and people walk within it. */
export const isEnclosed = (role: Role): boolean => role === "room" || role === "floor" || isShaft(role);

/** The classes that a feature of that form may have, in order of name. */
export function classesFor(kinds: Kinds, form: Form): string[] {
  const suits = ({ name, lineage }: Kind) => {
    const isAny = (names: string[]) => names.some((own) => lineage.includes(own));
    if (ABSTRACT.includes(name)) return false;
    if (form === "point") return !isAny(NEVER_POINTS);
    return form === "line" ? isAny(["Gate", "MeasuringLine"]) : isAny(["Place"]) || !isAny(NEVER_SOLID);
  };
  const names = [...kinds.values()].filter(suits).map((own) => own.name);
  return [...names, ...{ point: [], line: ["Wall", "Link"], polygon: ["Wall"] }[form]].sort();
}

export function actorKinds(kinds: Kinds): string[] {
  const names = [...kinds.values()].filter((own) => own.lineage.includes("Actor")).map((own) => own.name);
  return [...new Set(["Person", ...names])].filter((own) => own !== "Actor").sort();
}

/** Those of its kind, the most particular first, and what the plan itself can say of such a feature. */
export function qualitiesOf(kinds: Kinds, role: Role, kind: string): Quality[] {
  const measure = (name: string): Quality => ({ name, takes: { type: "number" }, of: kind });
  if (role === "wall") return [measure("thickness"), measure("height")];
  if (role === "link") return [{ name: "one way", takes: { type: "one_of", choices: ["yes", "no"] }, of: kind }];
  if (role === "solid" && ["wall", "obstacle"].includes(squash(kind))) return [measure("height")];
  const { lineage = [], qualities = [] } = kinds.get(squash(kind)) ?? kinds.get(role) ?? {};
  const own = qualities
    .filter(({ name }) => !OF_THE_RUN.includes(name))
    .sort((a, b) => lineage.indexOf(a.of) - lineage.indexOf(b.of));
  const hasHeight = role === "solid" || role === "room" || isGate(role);
  return hasHeight && !own.some(({ name }) => name === "height") ? [...own, measure("height")] : own;
}
