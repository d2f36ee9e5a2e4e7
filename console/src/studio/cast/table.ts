// The cast's text as a table.

import { usualColumn } from "./columns";
import { type Line, linesOf, valuesOf } from "./csv";

export interface Table {
  separator: string;
  header: Line | null;
  columns: string[];
  rows: Line[];
  /** The titles above it, and the totals and remarks below. */
  notes: Line[];
}

const SEPARATORS = [",", ";", "\t", "|"];
const MOST_TITLES = 10;

const filledOf = (line: Line) => valuesOf(line).filter(Boolean);
const isTotal = (line: Line) => /^(total|sum):*$/i.test(filledOf(line)[0] ?? "");

/** The first row that names the most columns or, if none names any, the first. */
export function findHeader(
  text: string,
  separators = SEPARATORS,
  columnOf = usualColumn,
): { separator: string; header: Line | null } {
  let best = { separator: separators[0] ?? ",", header: null as Line | null, score: 0 };
  for (const separator of separators) {
    let index = 0;
    for (const header of linesOf(text, separator)) {
      const filled = filledOf(header);
      if (filled.length === 0) continue;
      const score = filled.filter(columnOf).length || (index === 0 ? 1 - 1 / (1 + filled.length) : 0);
      if (score > best.score) best = { separator, header, score };
      if (++index === MOST_TITLES) break;
    }
  }
  return best;
}

/** How many come before the remarks, which stand apart under the table, and before any totals. */
export function lengthOfBody(lines: Line[]): number {
  const lastFull = lines.findLastIndex((own) => filledOf(own).length > 1);
  const remark = lines.findIndex((own, index) => {
    if (lastFull < 0 || index <= lastFull || own.line === (lines[index - 1]?.line ?? 0) + 1) return false;
    const text = filledOf(own).join("");
    return text.split(/\s+/).length > 3 || /[:*]/.test(text);
  });
  return lines.slice(0, remark < 0 ? undefined : remark).findLastIndex((own) => !isTotal(own)) + 1;
}

function read(text: string): Table {
  const { separator, header } = findHeader(text);
  if (!header) return { separator, header, columns: [], rows: [], notes: [] };
  const lines = [...linesOf(text, separator)];
  const below = lines.filter((own) => own.from > header.from);
  const length = lengthOfBody(below);
  const notes = [...lines.filter((own) => own.from < header.from), ...below.slice(length)];
  return { separator, header, columns: valuesOf(header), rows: below.slice(0, length), notes };
}

let last = { text: "", table: read("") };

export function tableOf(text: string): Table {
  if (text !== last.text) last = { text, table: read(text) };
  return last.table;
}

export interface Row {
  /** What `withCells` and `withoutRow` take. */
  row: number;
  line: number;
  from: number;
  to: number;
  /** By the name of the column, in lower case. Empty ones are left out, and numbers have a decimal point. */
  cells: Record<string, string>;
}

export const DECIMAL_COMMA = /^(-?\d+),(\d+)$/;

/** Those that are not blank. */
export function rowsOf(text: string): Row[] {
  const { columns, rows, separator } = tableOf(text);
  const names = columns.map((own) => usualColumn(own) ?? own.toLowerCase());
  const pointed = (value: string) => (separator === ";" ? value.replace(DECIMAL_COMMA, "$1.$2") : value);
  return rows.flatMap(({ line, from, to, cells }, row) => {
    const filled = cells.flatMap(({ value }, column) => (value ? [[names[column] ?? "", pointed(value)]] : []));
    return filled.length > 0 ? [{ row, line, from, to, cells: Object.fromEntries(filled) }] : [];
  });
}
