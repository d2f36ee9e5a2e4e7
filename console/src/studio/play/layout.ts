// A file's habits of indentation and blank rows, which whatever is put into it follows.

import { indentOf, isBlank, type Line, type Outline, TAB_WIDTH, widthOf } from "./outline";
import { opens } from "./words";

const USUAL_STEP = " ".repeat(TAB_WIDTH);

/** What one more level adds to a row. */
export function stepOf({ roots }: Outline): string {
  const root = roots.find((own) => own.children.length > 0);
  return root?.children[0]?.indent.slice(root.indent.length) || USUAL_STEP;
}

export function indentUnder(outline: Outline, parent: Line | null): string {
  if (!parent) return outline.roots[0]?.indent ?? "";
  return parent.children[0]?.indent ?? parent.indent + stepOf(outline);
}

/** How many blank rows there are in a run from this one, going up or down. */
export function blanksFrom(rows: string[], number: number, direction: 1 | -1): number {
  let count = 0;
  while (isBlank(rows[number - 1 + count * direction])) count++;
  return count;
}

/** Declarations, scenes and parts stand apart from their neighbours. Steps and directions do not. */
function standsApart(parent: Line | null, isBlock: boolean): boolean {
  return !parent || (isBlock && !parent.parent && opens(parent.words, "script", "role", "model"));
}

/** The blank rows that this file puts before such a line. */
export function gapUnder({ rows, lines }: Outline, parent: Line | null, isBlock: boolean): number {
  if (!standsApart(parent, isBlock)) return 0;
  const isAlike = (line: Line) =>
    line.children.length > 0 && !line.parent === !parent && standsApart(line.parent, true);
  const last = lines.findLast((line) => isAlike(line) && line !== (line.parent?.children ?? lines)[0]);
  return last ? blanksFrom(rows, last.first - 1, -1) : 1;
}

/** The rows with one margin in place of another. A comment that is left of the old one stays there. */
export function shifted(rows: string[], from: string, to: string): string[] {
  const isPlain = rows.every((row) => isBlank(row) || row.startsWith(from) || widthOf(row) < widthOf(from));
  const keepsTabs = isPlain && (widthOf(to) - widthOf(from)) % TAB_WIDTH === 0;
  return rows.map((row) => {
    const depth = widthOf(row) - widthOf(from);
    if (from === to || isBlank(row) || depth < 0) return row;
    return to + (keepsTabs ? row.slice(from.length) : " ".repeat(depth) + row.trimStart());
  });
}

/** Rows that go in by four spaces a level, in this file's own steps. */
export function restepped(rows: string[], step: string): string[] {
  if (rows.some((row) => !isBlank(row) && widthOf(row) % TAB_WIDTH !== 0)) return rows;
  return rows.map((row) =>
    isBlank(row) ? "" : step.repeat(widthOf(row) / TAB_WIDTH) + row.slice(indentOf(row).length),
  );
}
