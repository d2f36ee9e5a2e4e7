// The small edits of a `.play` text. Each leaves every row that it is not about as it was.

import { blanksFrom, gapUnder, indentUnder, restepped, shifted, stepOf } from "./layout";
import { isBlank, type Line, type Outline, siblingsOf } from "./outline";
import { asLine, commentStart } from "./words";

/** The new text, and the number of the line that was written, or of the row where one was removed. */
export interface Edited {
  text: string;
  line: number;
}

/** `under` is after all that the line has under it already, or with none at the end of the file. */
export type Spot = { before: Line } | { after: Line } | { under: Line | null };

/** Neighbours under one line, in order, such as an `if` and its `otherwise`. */
export type Run = readonly [Line, ...Line[]];

/** It puts `rows` in the place of `count` rows, from the one numbered `at`. */
interface Splice {
  at: number;
  count: number;
  rows: string[];
}

const blanks = (count: number): string[] => Array(count).fill("");
const lastOf = (run: Run): Line => run.at(-1) ?? run[0];
const rowsOf = ({ rows }: Outline, run: Run): string[] => rows.slice(run[0].first - 1, lastOf(run).last);

function spliced({ rows }: Outline, ...splices: Splice[]): string {
  const fromTheEnd = splices.toSorted((one, other) => other.at - one.at || other.count - one.count);
  return fromTheEnd.reduce((all, own) => all.toSpliced(own.at - 1, own.count, ...own.rows), rows).join("\n");
}

export function parentAt(spot: Spot): Line | null {
  return "under" in spot ? spot.under : ("before" in spot ? spot.before : spot.after).parent;
}

function neighbours(outline: Outline, spot: Spot) {
  const siblings = parentAt(spot)?.children ?? outline.roots;
  const index =
    "under" in spot
      ? siblings.length
      : "before" in spot
        ? siblings.indexOf(spot.before)
        : siblings.indexOf(spot.after) + 1;
  return { siblings, index, previous: siblings[index - 1], next: siblings[index] };
}

/** `first` is where the rows start, after any blank ones. */
function insertion(outline: Outline, spot: Spot, rows: string[], isBlock: boolean): Splice & { first: number } {
  const parent = parentAt(spot);
  const { previous, next } = neighbours(outline, spot);
  if (!previous && next) {
    const gap = gapUnder(outline, parent, isBlock || next.hasColon);
    return { at: next.first, count: 0, rows: [...rows, ...blanks(gap)], first: next.first };
  }
  const end = previous?.last ?? parent?.number ?? outline.rows.findLastIndex((row) => !isBlank(row)) + 1;
  const isPacked = next ? !isBlank(outline.rows[end]) : !previous && (parent !== null || end === 0);
  const gap = isPacked ? 0 : gapUnder(outline, parent, isBlock);
  return { at: end + 1, count: 0, rows: [...blanks(gap), ...rows], first: end + 1 + gap };
}

/** With the blank rows on one side, unless they part two groups that are both still there. */
function removal(outline: Outline, run: Run): Splice {
  const [{ first }, { last }] = [run[0], lastOf(run)];
  const { previous } = neighbours(outline, { before: run[0] });
  const { next } = neighbours(outline, { after: lastOf(run) });
  const [above, below] = [blanksFrom(outline.rows, first - 1, -1), blanksFrom(outline.rows, last + 1, 1)];
  if (!previous && next) return { at: first, count: last - first + 1 + below, rows: [] };
  const gap = next && below === 0 ? 0 : above;
  return { at: first - gap, count: last - first + 1 + gap, rows: [] };
}

/** `passage` is one line, or several that go in by four spaces a level. */
export function insert(outline: Outline, spot: Spot, passage: string): Edited {
  const rows = shifted(restepped(passage.split("\n"), stepOf(outline)), "", indentUnder(outline, parentAt(spot)));
  const heading = rows.findIndex((row) => !isBlank(row.slice(0, commentStart(row))));
  const isBlock = rows.length > heading + 1 || /:\s*$/.test(rows[heading]?.slice(0, commentStart(rows[heading])) ?? "");
  const splice = insertion(outline, spot, rows, isBlock);
  return { text: spliced(outline, splice), line: splice.first + heading };
}

/** A line with its comments and all under it, as a passage for another place. */
export function excerpt(outline: Outline, line: Line): string {
  return shifted(rowsOf(outline, [line]), line.indent, "").join("\n");
}

/** Words that were typed or composed, as a passage of one line. */
export function passageOf(typed: string, isBlock = false): string {
  const { words, comment } = asLine(typed);
  return `${words}${isBlock ? ":" : ""}${comment && `  ${comment}`}`;
}

/** Its colon, its comment and the lines under it stay. */
export function replace({ text }: Outline, line: Line, typed: string): Edited {
  const { words, comment } = asLine(typed);
  const end = (text.indexOf("\n", line.to) + 1 || text.length + 1) - 1;
  const row = words + text.slice(line.to, end) + (comment && `  ${comment}`);
  return { text: text.slice(0, line.from) + row + text.slice(end), line: line.number };
}

export function remove(outline: Outline, run: Run): Edited {
  const splice = removal(outline, run);
  return { text: spliced(outline, splice), line: splice.at };
}

export function move(outline: Outline, run: Run, spot: Spot): Edited {
  const parent = parentAt(spot);
  const { siblings, index } = neighbours(outline, spot);
  const isParted = ({ last }: Line, place: number) =>
    !outline.rows.slice(last, (siblings[place + 1]?.first ?? 1) - 1).every(isBlank);
  // Shuffling lines that a comment parts would carry others across it.
  if (parent === run[0].parent && !siblings.some(isParted)) return reorder(outline, run, index);
  const isInRun = (line?: Line | null) => line && run[0].number <= line.number && line.number <= lastOf(run).last;
  if (isInRun(parent) || isInRun(siblings[index]) || isInRun(siblings[index - 1])) {
    return { text: outline.text, line: run[0].number };
  }
  const rows = shifted(rowsOf(outline, run), run[0].indent, indentUnder(outline, parent));
  const [out, into] = [removal(outline, run), insertion(outline, spot, rows, run[0].hasColon)];
  const first = into.first - (out.at < into.at ? out.count : 0);
  return { text: spliced(outline, out, into), line: first + run[0].number - run[0].first };
}

/** The lines change places, and the blank rows between them stay where they are. */
function reorder(outline: Outline, run: Run, index: number): Edited {
  const siblings = siblingsOf(outline, run[0]);
  const others = (lines: Line[]) => lines.filter((line) => !run.includes(line));
  const order = [...others(siblings.slice(0, index)), ...run, ...others(siblings.slice(index))];
  const splices = siblings.map(({ first, last }, place) => ({
    at: first,
    count: last - first + 1,
    rows: rowsOf(outline, [order[place] as Line]),
  }));
  const place = order.indexOf(run[0]);
  const growth = splices.slice(0, place).reduce((sum, own) => sum + own.rows.length - own.count, 0);
  const first = (siblings[place] as Line).first + growth;
  return { text: spliced(outline, ...splices), line: first + run[0].number - run[0].first };
}

/** Puts the lines under a new one. */
export function wrap(outline: Outline, run: Run, heading: string): Edited {
  const [{ indent, first }, rows] = [run[0], rowsOf(outline, run)];
  const wrapped = [indent + passageOf(heading, true), ...shifted(rows, indent, indent + stepOf(outline))];
  return { text: spliced(outline, { at: first, count: rows.length, rows: wrapped }), line: first };
}

/** Takes a line away from over those under it. Its comments stay, above the first of them. */
export function unwrap(outline: Outline, line: Line): Edited {
  const row = outline.rows[line.number - 1] ?? "";
  const comment = row.slice(commentStart(row));
  const under = shifted(outline.rows.slice(line.number, line.last), indentUnder(outline, line), line.indent);
  const text = spliced(outline, {
    at: line.number,
    count: line.last - line.number + 1,
    rows: comment ? [line.indent + comment, ...under] : under,
  });
  return { text, line: (line.children[0] ?? line).number - (comment ? 0 : 1) };
}
