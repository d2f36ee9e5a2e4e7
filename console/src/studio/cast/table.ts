// The cast's text as a table, and edits that leave all the rest of that text as it is.

import { indexOfColumn, usualColumn } from "./columns";
import { type Line, linesOf, valuesOf, written } from "./csv";

export interface Table {
  separator: string;
  header: Line | null;
  columns: string[];
  rows: Line[];
  /** The titles above it, and the totals and remarks below. */
  notes: Line[];
}

/** A row or a column past the last is a new one. */
export interface Entry {
  row: number;
  column: number;
  value: string;
}

interface Cut {
  from: number;
  to: number;
  insert: string;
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

function cut(text: string, cuts: Cut[]): string {
  let [result, at] = ["", 0];
  for (const { from, to, insert } of cuts.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += text.slice(at, from) + insert;
    at = Math.max(at, to);
  }
  return result + text.slice(at);
}

/** Those that it has not are added after the last. */
export function withColumns(text: string, names: string[]): string {
  const { separator, header, columns, rows } = tableOf(text);
  const added = names.filter((own, index) => indexOfColumn(columns, own) < 0 && indexOfColumn(names, own) === index);
  if (added.length === 0) return text;
  const titles = added.map((own) => written(own, separator)).join(separator);
  if (!header) return `${titles}\n`;
  const whole = rows.filter((own) => own.cells.length === columns.length);
  return cut(text, [
    { from: header.to, to: header.to, insert: separator + titles },
    ...whole.map(({ to }) => ({ from: to, to, insert: separator.repeat(added.length) })),
  ]);
}

function lineFor(values: string[], { separator, columns }: Table): string {
  // A line with nothing in it would be no row.
  return columns.map((_, column) => written(values[column] ?? "", separator)).join(separator) || '""';
}

/** They go before the row `at`, or else after the last. */
export function withRows(text: string, rows: string[][], at = Number.POSITIVE_INFINITY): string {
  const table = tableOf(text);
  const to = (table.rows[Math.min(at, table.rows.length) - 1] ?? table.header)?.to;
  if (to === undefined) return text;
  return cut(text, [{ from: to, to, insert: rows.map((own) => `\n${lineFor(own, table)}`).join("") }]);
}

function cutsIn(text: string, line: Line, values: string[], separator: string): Cut[] {
  const cuts = line.cells.flatMap(({ from, to, value: old }, column) => {
    const value = values[column];
    if (value === undefined || value === old) return [];
    const insert = written(value, separator, text.slice(from, to));
    return [{ from, to, insert: line.cells.length === 1 && !insert.trim() ? '""' : insert }];
  });
  const beyond = Array.from(values.slice(line.cells.length, values.findLastIndex(Boolean) + 1));
  const insert = beyond.map((own) => separator + written(own ?? "", separator)).join("");
  return [...cuts, { from: line.to, to: line.to, insert }];
}

export function withEntries(text: string, entries: Entry[]): string {
  const { rows, separator } = tableOf(text);
  const values: string[][] = [];
  for (const { row, column, value } of entries) {
    values[row] ??= [];
    values[row][column] = value;
  }
  const added = values.slice(rows.length).filter((own) => own.some(Boolean));
  const cuts = rows.flatMap((line, row) => (values[row] ? cutsIn(text, line, values[row], separator) : []));
  // The new rows lie after every cut, so the offsets hold.
  return cut(withRows(text, added), cuts);
}

export function withoutRows(text: string, first: number, count: number): string {
  const gone = tableOf(text).rows.slice(first, first + count);
  return cut(
    text,
    gone.map(({ from, to }) => ({ from: from - 1, to, insert: "" })),
  );
}

export function withoutColumn(text: string, column: number): string {
  const { header, rows } = tableOf(text);
  const cuts = (header ? [header, ...rows] : []).flatMap(({ cells }) => {
    const cell = cells[column];
    if (!cell) return [];
    const from = cells[column - 1]?.to ?? cell.from;
    const to = column === 0 ? (cells[1]?.from ?? cell.to) : cell.to;
    return [{ from, to, insert: "" }];
  });
  return cut(text, cuts);
}

export function withColumnNamed(text: string, column: number, name: string): string {
  const { header, separator } = tableOf(text);
  const values: string[] = [];
  values[column] = name;
  return header ? cut(text, cutsIn(text, header, values, separator)) : text;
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

const DECIMAL_COMMA = /^(-?\d+),(\d+)$/;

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

/** It adds the columns that are missing. Numbers get the decimal mark that the table has. */
export function withCells(text: string, row: number, cells: Record<string, string>): string {
  const filled = Object.keys(cells).filter((own) => cells[own]);
  const widened = withColumns(text, filled);
  const { columns, rows, separator } = tableOf(widened);
  const hasCommas = separator === ";" && rows.some((own) => own.cells.some(({ value }) => DECIMAL_COMMA.test(value)));
  const entries = Object.entries(cells).map(([name, value]) => ({
    row,
    column: indexOfColumn(columns, name),
    value: hasCommas ? value.replace(/^(-?\d+)\.(\d+)$/, "$1,$2") : value,
  }));
  return withEntries(
    widened,
    entries.filter((own) => own.column >= 0),
  );
}

export function withRow(text: string, cells: Record<string, string>): string {
  return withCells(text, tableOf(text).rows.length, cells);
}

export function withoutRow(text: string, row: number): string {
  return withoutRows(text, row, 1);
}
