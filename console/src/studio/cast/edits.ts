// Edits to the cast's table that leave all the rest of its text as it is.

import { indexOfColumn } from "./columns";
import { type Line, written } from "./csv";
import { DECIMAL_COMMA, type Table, tableOf } from "./table";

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
