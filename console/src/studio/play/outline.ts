// A `.play` text as a tree of lines, by their indentation. A row is any line of the text, be it blank or a comment.

import { commentStart, opens } from "./words";

export interface Line {
  /** From 1, as are `first` and `last`. */
  number: number;
  /** Its rows, with the comments above it and all that is under it. */
  first: number;
  last: number;
  /** Without a closing colon or full stop. `from` and `to` are their offsets in the text. */
  words: string;
  from: number;
  to: number;
  indent: string;
  hasColon: boolean;
  /** The rows in which an order goes on. */
  runOn: string[];
  /** Those above it, and that at its end, without their `#`. */
  comments: string[];
  parent: Line | null;
  children: Line[];
}

export interface Outline {
  text: string;
  rows: string[];
  roots: Line[];
  /** All of them, in order. */
  lines: Line[];
}

export const TAB_WIDTH = 4;

export const indentOf = (row: string): string => row.slice(0, row.length - row.trimStart().length);
export const isBlank = (row: string | undefined): boolean => row?.trim() === "";
const isComment = (row: string | undefined): boolean => row?.trimStart().startsWith("#") ?? false;
const remark = (comment: string): string => comment.replace(/^\s*#+/, "").trim();

export function widthOf(row: string): number {
  const next = (width: number, blank: string) => width + (blank === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1);
  return [...indentOf(row)].reduce(next, 0);
}

function read(row: string, number: number, offset: number, parent: Line | null, isOrder: boolean): Line {
  const indent = indentOf(row);
  const comment = commentStart(row, isOrder);
  const whole = row.slice(indent.length, comment).trimEnd();
  const words = whole.replace(isOrder ? /\s*:$/ : /\s*(:|\.|:\s*\.)$/, "");
  const from = offset + indent.length;
  return {
    number,
    first: number,
    last: number,
    words,
    from,
    to: from + words.length,
    indent,
    hasColon: whole.includes(":", words.length),
    runOn: [],
    comments: comment < row.length ? [remark(row.slice(comment))] : [],
    parent,
    children: [],
  };
}

export function parse(text: string): Outline {
  const rows = text.split("\n");
  const outline: Outline = { text, rows, roots: [], lines: [] };
  const open: Line[] = [];
  let order: Line | null = null;
  let end = 0;
  for (const [index, row] of rows.entries()) {
    const [number, offset, width] = [index + 1, end, widthOf(row)];
    end += row.length + 1;
    if (isBlank(row)) continue;
    const above = open.filter((line) => widthOf(line.indent) < width);
    if (order && above.includes(order)) {
      order.runOn.push(...rows.slice(order.last, number));
    } else if (!isComment(row)) {
      const isOrder = opens(above[0]?.words ?? "", "script") && /^\s*order\s[^#]*:/i.test(row);
      const line = read(row, number, offset, above.at(-1) ?? null, isOrder);
      claimComments(rows, line, open[above.length] ?? null, above);
      (line.parent?.children ?? outline.roots).push(line);
      outline.lines.push(line);
      open.splice(above.length, open.length, line);
      order = isOrder ? line : null;
    }
    for (const line of above) line.last = number;
  }
  return outline;
}

/** The comments just above a line are its own, but for those that are indented under the line before. */
function claimComments(rows: string[], line: Line, previous: Line | null, above: Line[]): void {
  const floor = previous?.last ?? above.at(-1)?.number ?? 0;
  while (line.first - 1 > floor && isComment(rows[line.first - 2])) line.first--;
  line.comments.unshift(...rows.slice(line.first - 1, line.number - 1).map(remark));
}

export function lineAt(outline: Outline, number: number): Line {
  const line = outline.lines.find((own) => own.number === number);
  if (!line) throw new RangeError(`row ${number} has no line`);
  return line;
}

export function siblingsOf(outline: Outline, line: Line): Line[] {
  return line.parent?.children ?? outline.roots;
}

export function isWithin(number: number, line: Line): boolean {
  return line.number <= number && number <= line.last;
}
