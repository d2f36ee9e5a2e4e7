// The cast as a sheet of cells, of which only the rows in sight are on the page. An empty last row takes a new actor.
// biome-ignore-all lint/a11y/useSemanticElements: the rows of a table element cannot be placed one by one
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus, and names its active cell

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { ChevronDown } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type RefObject, useEffect, useId, useMemo, useState } from "react";
import { keyed } from "../../controls/keyed";
import { ProblemIcon } from "../ProblemList";
import { CellField, type Onward } from "./CellField";
import { usualColumn } from "./columns";
import type { Entry } from "./edits";
import { type Fault, HEADER } from "./faults";
import { beside, boundsOf, movedBy, only, type Selection, type Spot, spotsOf, within } from "./selection";
import type { Table } from "./table";
import type { Vocabulary } from "./vocabulary";

const ROW_REM = 2.15;
const [LEAST_CH, MOST_CH] = [11, 34];

interface Props {
  ref: RefObject<HTMLDivElement | null>;
  table: Table;
  faults: Map<number, Fault[]>;
  vocabulary: Vocabulary;
  selection: Selection;
  onSelect: (selection: Selection) => void;
  onEnter: (label: string, entries: Entry[]) => void;
  onRenameColumn: (column: number) => void;
}

function widthsOf({ columns, rows }: Table): string {
  const widths = columns.map((name, column) => {
    const longest = rows.reduce((most, own) => Math.max(most, own.cells[column]?.value.length ?? 0), name.length);
    return `${Math.min(Math.max(longest + 5, LEAST_CH), MOST_CH)}ch`;
  });
  return ["4.6rem", ...widths].join(" ");
}

function labelFor({ columns, rows }: Table, { row, column }: Spot): string {
  return rows[row] ? `Change the ${columns[column]} in row ${rows[row].line}` : "Add a row";
}

function toneOf(faults: Fault[] | undefined, column: number): string {
  const own = faults?.filter((fault) => fault.column === column) ?? [];
  return own.length === 0 ? "" : own.some((fault) => fault.problem.is_error) ? "is-danger" : "is-caution";
}

export function Grid({ ref, table, faults, vocabulary, selection, onSelect, onEnter, onRenameColumn }: Props) {
  const { columns, rows } = table;
  const { head } = selection;
  const id = useId();
  const [editing, setEditing] = useState<{ first: string; isTyped: boolean } | null>(null);
  const last = { row: rows.length, column: columns.length - 1 };
  const gridTemplateColumns = useMemo(() => widthsOf(table), [table]);
  const [rowPx] = useState(() => Math.round(ROW_REM * Number.parseFloat(getComputedStyle(document.body).fontSize)));
  const inSight = useVirtualizer({
    count: rows.length + 1,
    getScrollElement: () => ref.current,
    estimateSize: () => rowPx,
    paddingStart: rowPx,
    scrollPaddingStart: rowPx,
    paddingEnd: 8 * rowPx,
    overscan: 6,
    useFlushSync: false,
    // To take the head's row off the page would lose what is being typed in it.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), head.row])].sort((a, b) => a - b),
  });
  const headId = `${id}-${head.row}-${head.column}`;
  useEffect(() => {
    document.getElementById(headId)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [headId]);

  const valueAt = ({ row, column }: Spot) => rows[row]?.cells[column]?.value ?? "";
  const open = (spot: Spot) => setEditing({ first: valueAt(spot), isTyped: false });
  const end = (value: string | null, onward: Onward | null) => {
    setEditing(null);
    if (value !== null) onEnter(labelFor(table, head), [{ ...head, value }]);
    if (!onward) return;
    ref.current?.focus();
    const grown = value?.trim() && head.row === last.row ? { ...last, row: last.row + 1 } : last;
    if (onward === "down") onSelect(only(within({ ...head, row: head.row + 1 }, grown)));
    else if (onward !== "stay") onSelect(only(beside(head, onward === "next" ? 1 : -1, grown) ?? head));
  };
  const press = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const moved = movedBy(event, selection, last);
    const isCharacter = [...event.key].length === 1 && !event.metaKey && event.ctrlKey === event.altKey;
    if (moved) onSelect(moved);
    else if (event.key === "Enter" || event.key === "F2") open(head);
    else if (isCharacter) setEditing({ first: event.key, isTyped: true });
    else if (event.key === "Delete" || event.key === "Backspace")
      onEnter(
        "Empty the cells",
        spotsOf(selection).flatMap((row) => row.map((own) => ({ ...own, value: "" }))),
      );
    else if (event.key === "Escape") ref.current?.blur();
    else return;
    event.preventDefault();
  };
  const point = (event: MouseEvent, spot: Spot, anchor = spot) => {
    if (event.button !== 0 || (event.target as Element).closest("input, [role=listbox]")) return;
    event.preventDefault();
    // This ends any editing, while the head is still where it was.
    ref.current?.focus();
    onSelect({ anchor: event.shiftKey ? selection.anchor : anchor, head: spot });
  };

  const { top, bottom, left, right } = boundsOf(selection);
  const named = keyed([...columns.entries()], ([, name]) => name);
  const cellFor = (key: string, spot: Spot, name: string) => {
    const { row, column } = spot;
    const isHead = row === head.row && column === head.column;
    const values = isHead ? vocabulary.valuesFor(name) : [];
    return (
      <div
        key={key}
        id={`${id}-${row}-${column}`}
        role="gridcell"
        aria-selected={top <= row && row <= bottom && left <= column && column <= right}
        className={`${isHead ? "is-head" : ""} ${toneOf(faults.get(row), column)}`}
        onMouseDown={(event) => point(event, spot)}
        onMouseEnter={({ buttons }) => buttons === 1 && !editing && onSelect({ ...selection, head: spot })}
        onDoubleClick={() => editing ?? open(spot)}
      >
        <span className="clipped grows">{valueAt(spot)}</span>
        {row === last.row && column === 0 && <span className="muted">Type here</span>}
        {values.length > 0 && !editing && <ChevronDown aria-hidden onClick={() => open(spot)} />}
        {isHead && editing && <CellField label={name} {...editing} values={values} onEnd={end} />}
      </div>
    );
  };

  return (
    <div
      ref={ref}
      className="cast-grid"
      role="grid"
      aria-label="The cast"
      aria-multiselectable
      aria-rowcount={rows.length + 2}
      aria-activedescendant={headId}
      tabIndex={0}
      onKeyDown={press}
    >
      <div role="rowgroup" style={{ height: inSight.getTotalSize() }}>
        <div role="row" aria-rowindex={1} className="cast-titles" style={{ gridTemplateColumns, height: rowPx }}>
          <div role="columnheader" aria-label="Row">
            {table.header?.line}
          </div>
          {named.map(([key, [column, name]]) => (
            <div
              key={key}
              role="columnheader"
              title={vocabulary.columns.get(usualColumn(name) ?? name.toLowerCase())}
              className={toneOf(faults.get(HEADER), column)}
              onMouseDown={(event) => point(event, { row: 0, column }, { row: Math.max(0, last.row - 1), column })}
              onDoubleClick={() => onRenameColumn(column)}
            >
              <span className="clipped">{name}</span>
            </div>
          ))}
        </div>
        {inSight.getVirtualItems().map(({ index: row, start }) => (
          <div key={row} role="row" aria-rowindex={row + 2} style={{ gridTemplateColumns, height: rowPx, top: start }}>
            <div
              role="rowheader"
              title={faults
                .get(row)
                ?.map((own) => own.problem.message)
                .join("\n")}
              onMouseDown={(event) => point(event, { row, column: 0 }, { ...last, row })}
            >
              {faults.has(row) && (
                <ProblemIcon isError={Boolean(faults.get(row)?.some((own) => own.problem.is_error))} />
              )}
              {rows[row]?.line ?? "+"}
            </div>
            {named.map(([key, [column, name]]) => cellFor(key, { row, column }, name))}
          </div>
        ))}
      </div>
    </div>
  );
}
