// Takes rows from a spreadsheet into the cast, and gives cells back in the same form.

import { squash } from "../../wording";
import { indexOfColumn, usualColumn } from "./columns";
import { linesOf, valuesOf, written } from "./csv";
import { withColumns, withoutRows, withRows } from "./edits";
import { columnMeantBy, isFiller, isHeader, isSectionHeading, withWholeNames } from "./lists";
import { findHeader, lengthOfBody, tableOf } from "./table";
import type { Vocabulary } from "./vocabulary";

interface Pasted {
  /** The cells of its header, if it has one. */
  titles: string[] | null;
  rows: string[][];
  /** Those of its sections, which are left out. */
  headings: string[];
}

const SAMPLE = 50;

/** As a spreadsheet copies them. An empty line is a row of one empty cell. */
export function cellsOf(text: string): string[][] {
  const clean = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const rows: string[][] = [];
  let next = 0;
  for (const line of linesOf(clean, "\t")) {
    for (const own of clean.slice(next, line.from)) if (own === "\n") rows.push([""]);
    rows.push(valuesOf(line));
    next = line.to + 1;
  }
  return rows;
}

export function copied(rows: string[][]): string {
  return rows.map((row) => row.map((own) => written(own, "\t")).join("\t")).join("\n");
}

/** With no tab in it, it is taken for CSV. */
export function pastedOf(text: string): Pasted {
  const clean = text.replace(/\r\n?/g, "\n");
  const { separator, header } = findHeader(clean, clean.includes("\t") ? ["\t"] : [",", ";"], columnMeantBy);
  const top = header && isHeader(valuesOf(header)) ? header : null;
  const titles = top && valuesOf(top);
  const below = [...linesOf(clean, separator)].filter((own) => own.from > (top?.from ?? -1));
  const lines = below.slice(0, lengthOfBody(below)).filter((own) => valuesOf(own).some(Boolean));
  const [rows, headings]: [string[][], string[]] = [[], []];
  for (const [index, line] of lines.entries()) {
    const [row, before, next] = [valuesOf(line), lines[index - 1], lines[index + 1]];
    const isAfterGap = before !== undefined && line.from > before.to + 1;
    if (isSectionHeading(row, next ? valuesOf(next) : [], isAfterGap)) headings.push(row.join(""));
    else if (String(row) !== String(titles)) rows.push(row.map((own) => (isFiller(own) ? "" : own)));
  }
  return { ...(titles ? withWholeNames(titles, rows) : { titles, rows }), headings };
}

/** A heading of the cast's own comes first. In a list with no kinds, "Role" is somebody's job. */
function columnsByTitle(titles: string[], known: string[]): string[] {
  const find = (name: string | undefined) => known[indexOfColumn(known, name || "?")] ?? "";
  const exact = titles.map(find);
  const meant = titles.map((own) => find(columnMeantBy(own)));
  const all = exact.map((own, index) => own || (exact.includes(meant[index] ?? "") ? "" : (meant[index] ?? "")));
  return all.map((own) => (usualColumn(own) === "role" && indexOfColumn(all, "kind") < 0 && find("kind")) || own);
}

/** The column of the cast for each that was pasted, by its title or else by what is in it. Empty leaves it out. */
export function guessColumns({ titles, rows }: Pasted, present: string[], vocabulary: Vocabulary): string[] {
  const known = [...present, ...vocabulary.columns.keys()];
  const width = rows.reduce((most, own) => Math.max(most, own.length), 0);
  const titled = columnsByTitle(titles ?? [], known);
  const guesses = Array.from({ length: width }, (_, index) => titled[index] ?? "");
  const isFree = (column: string) => indexOfColumn(guesses, column) < 0;
  for (const [index, guess] of guesses.entries()) {
    const cells = rows.slice(0, SAMPLE).flatMap((own) => own[index] || []);
    if (guess || cells.length === 0) continue;
    const holds = (column: string) => {
      const values = new Set(vocabulary.valuesFor(column).map(squash));
      return cells.filter((own) => values.has(squash(own))).length * 2 >= cells.length;
    };
    const isWords = cells.every((own) => /\p{L}/u.test(own));
    const column = ["kind", "mobility", "location", "model"].filter(isFree).find(holds);
    const own = column ?? (isWords && isFree("name") ? "name" : "");
    guesses[index] = known[indexOfColumn(known, own)] ?? "";
  }
  return guesses.map((own, index) => (indexOfColumn(guesses, own) === index ? own : ""));
}

/** A decimal comma is read as one only between semicolons. */
export function forTable(value: string, separator: string): string {
  return separator === ";" ? value : value.replace(/^(-?\d+),(\d{1,2})$/, "$1.$2");
}

/** Adds the rows after the last, or in place of all. `names` are those of their columns. */
export function withPasted(text: string, rows: string[][], names: string[], isReplacing: boolean): string {
  const kept = isReplacing ? withoutRows(text, 0, Number.POSITIVE_INFINITY) : text;
  const widened = withColumns(kept, names.filter(Boolean));
  const { columns, separator } = tableOf(widened);
  const sources = columns.map((own) => (own ? indexOfColumn(names, own) : -1));
  const arranged = rows.map((row) => sources.map((source) => forTable(row[source] ?? "", separator)));
  return withRows(
    widened,
    arranged.filter((own) => own.some(Boolean)),
  );
}
