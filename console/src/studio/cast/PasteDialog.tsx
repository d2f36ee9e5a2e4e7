// Takes a paste or a workbook, and shows which column of the cast each of its columns will go into.

import { FileSpreadsheet } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { keyed } from "../../controls/keyed";
import { Refusal } from "../../controls/Notices";
import { confirm } from "../../controls/notify";
import { counted } from "../../wording";
import { rewrite, textOf, useText } from "../documents";
import { placeAt, reveal } from "../navigation";
import { asRefused, type Refused, readTable } from "../server";
import { indexOfColumn } from "./columns";
import { guessColumns, pastedOf, withPasted } from "./pasting";
import { tableOf } from "./table";
import type { Vocabulary } from "./vocabulary";

const SHOWN = 5;

interface Props {
  file: string;
  /** What has been pasted already. */
  first: string;
  vocabulary: Vocabulary;
  onClose: () => void;
}

export function PasteDialog({ file, first, vocabulary, onClose }: Props) {
  const text = useText(file);
  const table = tableOf(text);
  const picker = useRef<HTMLInputElement>(null);
  const [source, setSource] = useState(first);
  const [chosen, setChosen] = useState<string[] | null>(null);
  const [refusal, setRefusal] = useState<Refused | null>(null);
  const pasted = useMemo(() => pastedOf(source), [source]);
  const { titles, rows, headings } = pasted;
  const names = chosen ?? guessColumns(pasted, table.columns, vocabulary);
  const all = [...table.columns, ...vocabulary.columns.keys(), ...(titles ?? [])];
  const offered = all.filter((own, index) => own && indexOfColumn(all, own) === index);

  const take = (own: string) => {
    setSource(own);
    setChosen(null);
    setRefusal(null);
  };
  const choose = (index: number, name: string) =>
    setChosen(names.map((own, other) => (other === index ? name : own === name ? "" : own)));
  const finish = (isReplacing: boolean) => {
    const count = counted(rows.length, "row");
    rewrite(`Paste ${count}`, [{ file, text: withPasted(text, rows, names, isReplacing) }]);
    confirm(`Pasted ${count}`);
    onClose();
    reveal(placeAt(file, tableOf(textOf(file)).rows.at(isReplacing ? 0 : -1)?.from ?? 0));
  };
  const isReady = names.some(Boolean);
  const columns = keyed([...names.entries()], ([index]) => index);
  return (
    <Dialog title="Paste a cast" isWide onClose={onClose}>
      <label className="labelled">
        <span>Copy the rows in your spreadsheet, with or without their headings, and paste them here</span>
        <textarea
          data-first
          className="paste-box"
          rows={5}
          wrap="off"
          spellCheck={false}
          value={source}
          onChange={({ target }) => take(target.value)}
        />
      </label>
      {refusal && <Refusal message={refusal.message} help={refusal.help} />}
      {rows.length > 0 && (
        <div className="paste-preview">
          <table>
            <thead>
              <tr>
                {columns.map(([key, [index, name]]) => (
                  <th key={key}>
                    <select
                      aria-label={`Where ${titles?.[index] || `column ${index + 1}`} goes`}
                      className={name ? "" : "is-caution"}
                      value={name}
                      onChange={({ target }) => choose(index, target.value)}
                    >
                      <option value="">Leave out{titles?.[index] && ` “${titles[index]}”`}</option>
                      {offered.map((own) => (
                        <option key={own}>{own}</option>
                      ))}
                    </select>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {keyed(rows.slice(0, SHOWN), String).map(([rowKey, row]) => (
                <tr key={rowKey}>
                  {columns.map(([key, [index, name]]) => (
                    <td key={key}>{name ? row[index] : <s className="muted">{row[index]}</s>}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > SHOWN && <p className="muted">And {counted(rows.length - SHOWN, "more row")}</p>}
          {headings.length > 0 && <p className="muted">Left out as headings: {headings.join(", ")}</p>}
        </div>
      )}
      <footer className="row">
        <button type="button" onClick={() => picker.current?.click()}>
          <FileSpreadsheet />
          Open a workbook or CSV file
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          accept=".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"
          onChange={({ target }) => {
            if (target.files?.[0]) readTable(target.files[0]).then(take, (fault) => setRefusal(asRefused(fault)));
            target.value = "";
          }}
        />
        <span className="grows" />
        {table.rows.length > 0 && (
          <button type="button" disabled={!isReady} onClick={() => finish(true)}>
            Replace the cast
          </button>
        )}
        <button type="button" className="primary" disabled={!isReady} onClick={() => finish(false)}>
          Add {rows.length > 0 ? counted(rows.length, "row") : "the rows"}
        </button>
      </footer>
    </Dialog>
  );
}
