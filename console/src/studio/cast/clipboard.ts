// Copies, cuts and pastes the selected cells.

import { type RefObject, useEffect, useEffectEvent } from "react";
import type { Entry } from "./edits";
import { cellsOf, copied, forTable, pastedOf } from "./pasting";
import { boundsOf, type Selection, spotsOf } from "./selection";
import type { Table } from "./table";

interface Sheet {
  grid: RefObject<HTMLElement | null>;
  table: Table;
  selection: Selection;
  onEnter: (label: string, entries: Entry[]) => void;
  /** For a paste whose columns may not be those under the selection. */
  onTable: (text: string) => void;
}

function paste(text: string, { table, selection, onEnter, onTable }: Sheet): void {
  const { top, left } = boundsOf(selection);
  const cells = cellsOf(text);
  const width = cells.reduce((most, own) => Math.max(most, own.length), 0);
  const isTable = width > 1 && (top === table.rows.length || pastedOf(text).titles);
  if (isTable || left + width > table.columns.length) {
    onTable(text);
    return;
  }
  // One cell fills all that are selected.
  const single = cells.length === 1 && width === 1 ? cells[0]?.[0] : undefined;
  const filled = single === undefined ? cells : spotsOf(selection).map((row) => row.map(() => single));
  const entries = filled.flatMap((values, row) =>
    values.map((own, column) => ({ row: top + row, column: left + column, value: forTable(own, table.separator) })),
  );
  onEnter("Paste into the cast", entries);
}

export function useClipboard(sheet: Sheet): void {
  const handle = useEffectEvent((event: ClipboardEvent) => {
    const { grid, table, selection, onEnter } = sheet;
    const [focused, data] = [document.activeElement, event.clipboardData];
    if (!data || focused?.matches("input, textarea") || document.querySelector("dialog[open]")) return;
    if (event.type !== "paste" && focused !== grid.current) return;
    event.preventDefault();
    if (event.type === "paste") return paste(data.getData("text/plain"), sheet);
    const spots = spotsOf(selection);
    const values = spots.map((own) => own.map(({ row, column }) => table.rows[row]?.cells[column]?.value ?? ""));
    data.setData("text/plain", copied(values));
    if (event.type === "cut")
      onEnter(
        "Cut from the cast",
        spots.flat().map((own) => ({ ...own, value: "" })),
      );
  });
  // What is not editable is not the target of these, even when it has the focus.
  useEffect(() => {
    const stop = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const)
      addEventListener(type, (own) => handle(own), { signal: stop.signal });
    return () => stop.abort();
  }, []);
}
