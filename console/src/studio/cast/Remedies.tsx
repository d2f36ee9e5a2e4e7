// The ways to mend a cell that has a problem.

import { useState } from "react";
import { confirm } from "../../controls/notify";
import { counted, squash } from "../../wording";
import { rewrite } from "../documents";
import { usePlays } from "../play/files";
import { usualColumn } from "./columns";
import type { Entry } from "./edits";
import type { Fault } from "./faults";
import { kindNamed, rowsHolding, withKind } from "./mending";
import type { Table } from "./table";
import type { Vocabulary } from "./vocabulary";

/** It waits for its button, since the arrow keys change a closed list's value. */
function Offer({ label, values, onTake }: { label: string; values: string[]; onTake: (value: string) => void }) {
  const [value, setValue] = useState("");
  return (
    <>
      <select className="small" aria-label={label} value={value} onChange={({ target }) => setValue(target.value)}>
        <option value="">{label}…</option>
        {values.map((own) => (
          <option key={own}>{own}</option>
        ))}
      </select>
      {value && (
        <button type="button" className="small primary" onClick={() => onTake(value)}>
          {label} {value}
        </button>
      )}
    </>
  );
}

interface Props {
  fault: Fault;
  row: number;
  table: Table;
  vocabulary: Vocabulary;
  onEnter: (label: string, entries: Entry[]) => void;
}

export function Remedies({ fault: { column, correction }, row, table, vocabulary, onEnter }: Props) {
  const plays = usePlays();
  const [title, written] = [table.columns[column], table.rows[row]?.cells[column]?.value];
  if (!title || !written) return null;
  const values = vocabulary.valuesFor(title);
  const isUnknown = values.length > 0 && !values.some((own) => squash(own) === squash(written));
  const rows = isUnknown ? rowsHolding(table, column, written) : [row];
  const kind = isUnknown && usualColumn(title) === "kind" ? kindNamed(written) : null;

  const write = (value: string) =>
    onEnter(
      `Write ${value}`,
      rows.map((own) => ({ row: own, column, value })),
    );
  const declare = (name: string, parent: string) => {
    const draft = withKind(plays, name, parent);
    rewrite(`Add the kind ${name}`, [draft]);
    confirm(`Added the kind ${name} to ${draft.file}`);
  };
  return (
    <>
      {correction && (
        <button type="button" className="small" onClick={() => write(correction)}>
          Write “{correction}”{rows.length > 1 && ` in ${counted(rows.length, "row")}`}
        </button>
      )}
      {isUnknown && (
        <Offer
          label={rows.length > 1 ? `Change all ${rows.length} to` : "Change it to"}
          values={values}
          onTake={write}
        />
      )}
      {kind && <Offer label="Add it as a kind of" values={values} onTake={(parent) => declare(kind, parent)} />}
    </>
  );
}
