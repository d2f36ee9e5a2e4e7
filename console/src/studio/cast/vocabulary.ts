// What the scenario has that a column can be named after, or a cell can hold.

import type { Catalogue, Quality, Sort, Survey } from "../../generated/editing";
import { squash } from "../../wording";
import { COLUMNS, usualColumn } from "./columns";

export interface Vocabulary {
  /** Each with what it is for. */
  columns: Map<string, string>;
  valuesFor(column: string): string[];
}

export const MOBILITIES = ["walking", "wheelchair", "bed", "vehicle"];

function takenBy({ takes, of }: Quality): string {
  if (takes.type === "one_of") return `${of}: ${takes.choices.join(", ")}`;
  return `${of}: ${takes.type === "thing" ? takes.kind : takes.type}`;
}

export function vocabularyOf(catalogue: Catalogue | null, survey: Survey | null): Vocabulary {
  const rooms = survey?.rooms.map((own) => own.name) ?? [];
  const spots = [...(survey?.rooms ?? []), ...(survey?.actors ?? [])];
  const { entries = [], kinds = [] } = catalogue ?? {};
  const kindsOf = (kind: string) => kinds.filter((own) => own.lineage.includes(kind));
  const named = (sort: Sort) => entries.flatMap((own) => (own.sort === sort ? own.name : []));
  // Only rooms and actors have a kind that is known here, so any other kind is offered all the other things.
  const thingsOf = (kind: string) => {
    const [fitting, placed] = [new Set(kindsOf(kind).map((own) => own.name)), new Set(spots.map((own) => own.name))];
    const found = spots.flatMap((own) => (fitting.has(own.kind) ? own.name : []));
    return found.length > 0 ? found : named("thing").filter((own) => !placed.has(own));
  };
  const qualities = new Map(kindsOf("Actor").flatMap((kind) => kind.qualities.map((own) => [squash(own.name), own])));
  const usual: Record<string, () => string[]> = {
    kind: () => kindsOf("Actor").map((own) => own.name),
    role: () => named("role"),
    model: () => named("model"),
    location: () => rooms,
    knows: () => ["everything", "nothing", ...rooms],
    mobility: () => MOBILITIES,
  };
  const others = [...qualities.values()].filter((own) => !usualColumn(own.name));
  return {
    columns: new Map([...Object.entries(COLUMNS), ...others.map((own) => [own.name, takenBy(own)] as const)]),
    valuesFor(column) {
      const takes = qualities.get(squash(column))?.takes;
      const taken = takes?.type === "one_of" ? takes.choices : takes?.type === "thing" ? thingsOf(takes.kind) : [];
      return [...new Set(usual[usualColumn(column) ?? ""]?.() ?? taken)].filter(Boolean);
    },
  };
}
