// The cast's editor: its tools, its sheet, and what is wrong with the selected row.

import "./cast.css";
import {
  BetweenHorizontalStart,
  ClipboardPaste,
  Columns3,
  PencilLine,
  Plus,
  TextCursorInput,
  Trash2,
} from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { keyed } from "../../controls/keyed";
import type { Survey } from "../../generated/editing";
import { counted } from "../../wording";
import { useCatalogue } from "../catalogue";
import { useProblems } from "../checking";
import { rewrite, textOf, useFileOf, useText } from "../documents";
import { revealLine, useStudio } from "../navigation";
import { ProblemWords } from "../ProblemList";
import { RenameDialog } from "../RenameDialog";
import { ask } from "../server";
import { ColumnDialog } from "./ColumnDialog";
import { useClipboard } from "./clipboard";
import { indexOfColumn } from "./columns";
import { type Entry, withColumnNamed, withColumns, withEntries, withoutColumn, withoutRows, withRows } from "./edits";
import { faultsOf, HEADER } from "./faults";
import { Grid } from "./Grid";
import { PasteDialog } from "./PasteDialog";
import { Remedies } from "./Remedies";
import { boundsOf, only, within } from "./selection";
import { tableOf } from "./table";
import { vocabularyOf } from "./vocabulary";

type Sheet =
  { type: "paste"; text: string } | { type: "column"; column: number | null } | { type: "rename"; at: number };

/** It is slow, and the plan cannot change while the cast is in sight, so it is asked for once. */
function useSurvey(): Survey | null {
  const [survey, setSurvey] = useState<Survey | null>(null);
  useEffect(() => void ask({ type: "survey" }).then(setSurvey, console.warn), []);
  return survey;
}

function CastSheet({ file }: { file: string }) {
  const table = tableOf(useText(file));
  const { columns, rows, notes } = table;
  const [catalogue, survey, problems] = [useCatalogue(), useSurvey(), useProblems()];
  const vocabulary = useMemo(() => vocabularyOf(catalogue, survey), [catalogue, survey]);
  const faults = useMemo(() => faultsOf(problems, file, table), [problems, file, table]);
  const grid = useRef<HTMLDivElement>(null);
  const [sheet, setSheet] = useState<Sheet | null>(null);
  const [chosen, select] = useState(only({ row: 0, column: 0 }));
  const last = { row: rows.length, column: columns.length - 1 };
  const selection = { anchor: within(chosen.anchor, last), head: within(chosen.head, last) };
  const { top, bottom } = boundsOf(selection);
  const { head } = selection;

  const change = (label: string, how: (text: string) => string) => {
    rewrite(label, [{ file, text: how(textOf(file)) }]);
    if (document.activeElement instanceof HTMLButtonElement) grid.current?.focus();
  };
  const enter = (label: string, entries: Entry[]) => change(label, (text) => withEntries(text, entries));

  const revealed = useStudio((studio) => (studio.revealed?.file === file ? studio.revealed : null));
  const show = useEffectEvent((from: number) => {
    const row = Math.max(
      0,
      rows.findLastIndex((own) => own.from <= from),
    );
    const column = faults.get(row)?.[0]?.column ?? rows[row]?.cells.findLastIndex((own) => own.from <= from) ?? 0;
    select(only({ row, column }));
    grid.current?.focus();
  });
  useEffect(() => void (revealed && show(revealed.from)), [revealed]);

  useClipboard({ grid, table, selection, onEnter: enter, onTable: (text) => setSheet({ type: "paste", text }) });

  const count = Math.min(bottom + 1, rows.length) - top;
  const name = rows[head.row]?.cells[indexOfColumn(columns, "name")];
  const column = columns[head.column];
  const tools = [
    {
      icon: BetweenHorizontalStart,
      text: "Insert a row",
      isOffered: count > 0,
      run: () => change("Insert a row", (text) => withRows(text, [[]], top)),
    },
    {
      icon: Trash2,
      text: count > 1 ? `Delete ${counted(count, "row")}` : "Delete the row",
      isOffered: count > 0,
      run: () => {
        change(`Delete ${counted(count, "row")}`, (text) => withoutRows(text, top, count));
        select(only({ ...head, row: top }));
      },
    },
    { icon: Columns3, text: "Add a column", isOffered: true, run: () => setSheet({ type: "column", column: null }) },
    {
      icon: PencilLine,
      text: "Rename the column",
      isOffered: columns.length > 0,
      run: () => setSheet({ type: "column", column: head.column }),
    },
    {
      icon: Trash2,
      text: "Delete the column",
      isOffered: columns.length > 1,
      run: () => change(`Delete the column ${column}`, (text) => withoutColumn(text, head.column)),
    },
    {
      icon: TextCursorInput,
      text: "Rename them everywhere",
      isOffered: Boolean(name?.value),
      run: () =>
        name && setSheet({ type: "rename", at: Math.max(name.from, textOf(file).indexOf(name.value, name.from)) }),
    },
  ];
  const nameColumn = (index: number | null, own: string) => {
    if (index !== null)
      return change(`Rename the column ${columns[index]}`, (text) => withColumnNamed(text, index, own));
    change(`Add the column ${own}`, (text) => withColumns(text, [own]));
    select(only({ ...head, column: columns.length }));
  };
  const shownFaults = [head.row, HEADER].flatMap((row) => faults.get(row)?.map((own) => ({ ...own, row })) ?? []);
  const goToLastRow = () => {
    select(only({ row: rows.length, column: 0 }));
    grid.current?.focus();
  };
  const close = () => setSheet(null);

  return (
    <div className="cast-editor">
      <div className="toolbar">
        <button type="button" onClick={() => setSheet({ type: "paste", text: "" })}>
          <ClipboardPaste />
          Paste from a spreadsheet
        </button>
        {tools.map(({ icon: Icon, text, isOffered, run }) => (
          <button key={text} type="button" className="quiet" disabled={!isOffered} onClick={run}>
            <Icon />
            {text}
          </button>
        ))}
      </div>
      {columns.length === 0 ? (
        <div className="curtain">
          <p>Nobody is in the cast yet. Paste your list of people, or type them in.</p>
          <button
            type="button"
            onClick={() => change("Begin the cast", (text) => withColumns(text, ["name", "kind", "location"]))}
          >
            Begin a table
          </button>
        </div>
      ) : (
        <Grid
          ref={grid}
          {...{ table, faults, vocabulary, selection }}
          onSelect={select}
          onEnter={enter}
          onRenameColumn={(own) => setSheet({ type: "column", column: own })}
        />
      )}
      <div className="cast-faults" role="status">
        {keyed(shownFaults, (own) => own.problem.message).map(([key, { row, ...fault }]) => (
          <div key={key} className={`problem ${fault.problem.is_error ? "is-danger" : "is-caution"}`}>
            <ProblemWords problem={fault.problem} />
            {row !== HEADER && <Remedies {...{ fault, row, table, vocabulary }} onEnter={enter} />}
            {row === HEADER && fault.correction && (
              <button type="button" className="small" onClick={() => nameColumn(fault.column, fault.correction ?? "")}>
                Write “{fault.correction}”
              </button>
            )}
          </div>
        ))}
      </div>
      <footer className="row muted">
        <button type="button" className="small" disabled={columns.length === 0} onClick={goToLastRow}>
          <Plus />
          Add someone
        </button>
        <span className="grows">{counted(rows.length, "row")}</span>
        {notes[0] && (
          <button type="button" className="quiet link" onClick={() => revealLine(file, notes[0]?.line ?? 1)}>
            The file also has {counted(notes.length, "line")} of titles, totals or notes
          </button>
        )}
      </footer>
      {sheet?.type === "paste" && (
        <PasteDialog file={file} first={sheet.text} vocabulary={vocabulary} onClose={close} />
      )}
      {sheet?.type === "rename" && <RenameDialog file={file} at={sheet.at} onClose={close} />}
      {sheet?.type === "column" && (
        <ColumnDialog
          title={sheet.column === null ? "Add a column" : `Rename the column “${columns[sheet.column]}”`}
          present={columns}
          vocabulary={vocabulary}
          onChoose={(own) => nameColumn(sheet.column, own)}
          onClose={close}
        />
      )}
    </div>
  );
}

export function CastEditor() {
  const file = useFileOf("cast");
  if (file) return <CastSheet file={file} />;
  return (
    <div className="curtain">
      <p>This scenario's cast is not a CSV file in its folder, so it cannot be edited here.</p>
    </div>
  );
}
