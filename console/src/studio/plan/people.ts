// The cast as it stands on the plan, and the edits to its rows that place people.

import type { Survey } from "../../generated/editing";
import { withCells, withoutRow, withRow } from "../cast/edits";
import { type Row, rowsOf } from "../cast/table";
import { rewrite, textOf } from "../documents";
import type { Drawing } from "./drawing";
import { elevationOn } from "./floors";
import { type Point, rounded } from "./model/geometry";
import { fold } from "./model/naming";
import { type Floor, levelAt } from "./model/relief";
import { select, selectPerson } from "./view";

export interface Person {
  name: string;
  kind: string;
  level: number;
  at: Point;
  /** None for one of several who share a row. */
  row: Row | null;
}

/** Those whose rows give a position are shown there at once, and even while the survey finds nobody. */
export function peopleOf(cast: string, survey: Survey | null, floors: Floor[]): Person[] {
  const singles = rowsOf(cast).filter(({ cells }) => (cells.count ?? "1") === "1" && cells.name);
  const placed = singles.flatMap((row): Person[] => {
    const { name = "", kind = "Person", x, y, level = "0" } = row.cells;
    const at: Point = [Number(x), Number(y)];
    return at.every(Number.isFinite) ? [{ name, kind, level: Number(level), at, row }] : [];
  });
  const surveyed = new Map(survey?.actors.map((own) => [fold(own.name), own]));
  const rows = new Map(singles.map((own) => [fold(own.cells.name ?? ""), own]));
  for (const person of placed) {
    // With no level of its own, a row is on that of its location.
    const { location, level, elevation } = person.row?.cells ?? {};
    if (floors.length > 0) person.level = levelAt(floors, person.at, elevation);
    else if (location && !level) person.level = surveyed.get(fold(person.name))?.level ?? 0;
  }
  const placedNames = new Set(placed.map((own) => fold(own.name)));
  const others = (survey?.actors ?? []).filter((own) => !placedNames.has(fold(own.name)));
  return [...placed, ...others.map((own) => ({ ...own, row: rows.get(fold(own.name)) ?? null }))];
}

function cellsAt({ storey, levels, floors }: Drawing, at: Point): Record<string, string> {
  const [x, y] = rounded(at);
  if (floors.length > 0) {
    return { x: String(x), y: String(y), elevation: String(elevationOn(floors, storey.level, [at]) ?? "") };
  }
  return { x: String(x), y: String(y), level: storey.level !== 0 || levels.length > 1 ? String(storey.level) : "" };
}

export function addPerson(drawing: Drawing, name: string, kind: string, at: Point): void {
  const file = drawing.castFile;
  rewrite(`Place ${name}`, [{ file, text: withRow(textOf(file), { name, kind, ...cellsAt(drawing, at) }) }]);
  selectPerson(name);
}

export function alterPerson(drawing: Drawing, person: Person, cells: Record<string, string>, mergeKey?: string): void {
  if (!person.row) return;
  const file = drawing.castFile;
  rewrite(`Change ${person.name}`, [{ file, text: withCells(textOf(file), person.row.row, cells) }], mergeKey);
}

export function movePerson(drawing: Drawing, person: Person, to: Point, mergeKey?: string): void {
  alterPerson(drawing, person, { ...cellsAt(drawing, to), location: "" }, mergeKey);
}

export function removePerson({ castFile: file }: Drawing, { name, row }: Person): void {
  if (!row) return;
  rewrite(`Remove ${name}`, [{ file, text: withoutRow(textOf(file), row.row) }]);
  select([]);
}
