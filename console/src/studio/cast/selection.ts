// The cells that are selected, and how the keys move them.

import type { KeyboardEvent } from "react";

export interface Spot {
  row: number;
  column: number;
}

/** `head` is the cell that typing goes into. */
export interface Selection {
  anchor: Spot;
  head: Spot;
}

const PAGE = 15;

export const only = (spot: Spot): Selection => ({ anchor: spot, head: spot });

export function within({ row, column }: Spot, last: Spot): Spot {
  return { row: Math.max(0, Math.min(row, last.row)), column: Math.max(0, Math.min(column, last.column)) };
}

export function boundsOf({ anchor, head }: Selection): { top: number; bottom: number; left: number; right: number } {
  const [top, bottom] = [Math.min(anchor.row, head.row), Math.max(anchor.row, head.row)];
  return { top, bottom, left: Math.min(anchor.column, head.column), right: Math.max(anchor.column, head.column) };
}

/** Row by row. */
export function spotsOf(selection: Selection): Spot[][] {
  const { top, bottom, left, right } = boundsOf(selection);
  return Array.from({ length: bottom - top + 1 }, (_, row) =>
    Array.from({ length: right - left + 1 }, (_, column) => ({ row: top + row, column: left + column })),
  );
}

/** The cell before or after, as Tab goes, if there is one. */
export function beside({ row, column }: Spot, step: 1 | -1, last: Spot): Spot | null {
  const index = row * (last.column + 1) + column + step;
  const spot = { row: Math.floor(index / (last.column + 1)), column: index % (last.column + 1) };
  return index >= 0 && spot.row <= last.row ? spot : null;
}

/** What that key makes of the selection, if it is one that moves it. Tab leaves the table only at its ends. */
export function movedBy(event: KeyboardEvent, selection: Selection, last: Spot): Selection | null {
  const { row, column } = selection.head;
  const isFar = event.ctrlKey || event.metaKey;
  if (isFar && event.key === "a")
    return { anchor: within({ ...last, row: last.row - 1 }, last), head: { row: 0, column: 0 } };
  const next = event.key === "Tab" && beside(selection.head, event.shiftKey ? -1 : 1, last);
  if (next) return only(next);
  const step = isFar ? Number.POSITIVE_INFINITY : 1;
  const spots: Record<string, Spot> = {
    ArrowUp: { row: row - step, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: row - PAGE, column },
    PageDown: { row: row + PAGE, column },
    Home: { row: isFar ? 0 : row, column: 0 },
    End: { row: isFar ? last.row : row, column: last.column },
  };
  const spot = spots[event.key];
  if (!spot) return null;
  const head = within(spot, last);
  return { anchor: event.shiftKey ? selection.anchor : head, head };
}
