// Someone on the plan, and the cells of their row that matter there.

import { Table2, Trash2, User } from "lucide-react";
import { IconButton } from "../../../controls/IconButton";
import { capitalised } from "../../../wording";
import { MOBILITIES } from "../../cast/vocabulary";
import { textOf } from "../../documents";
import { goTo, reveal } from "../../navigation";
import { useDrawing } from "../drawing";
import { actorKinds } from "../model/kinds";
import { isPlainName } from "../model/naming";
import { namerOf, usersOf } from "../names";
import { alterPerson, movePerson, type Person, removePerson } from "../people";
import { selectPerson } from "../view";
import { Field, KindChoice, Metres } from "./Field";
import { NameField } from "./NameField";

export function PersonInspector({ person }: { person: Person }) {
  const drawing = useDrawing();
  const { name, row, at } = person;
  const file = drawing.castFile;
  const alter = (cells: Record<string, string>) => {
    alterPerson(drawing, person, cells);
    selectPerson(cells.name ?? name);
  };
  const classify = (kind: string) => {
    const isRenamed = isPlainName(name, person.kind) && usersOf(drawing, name).length === 0;
    alter(isRenamed ? { kind, name: namerOf(drawing).forKind(kind) } : { kind });
  };
  const showRow = () => (row ? reveal({ file, line: row.line, from: row.from, to: row.to }) : goTo("Cast"));
  const mobility = row?.cells.mobility ?? "";
  return (
    <>
      <header className="row">
        <User />
        <h2 className="grows clipped">{name}</h2>
        <IconButton icon={Table2} label="Show in the cast" onClick={showRow} />
        <IconButton
          icon={Trash2}
          label="Delete"
          shortcut="Del"
          disabled={!row}
          onClick={() => removePerson(drawing, person)}
        />
      </header>
      {row ? (
        <>
          <NameField
            name={name}
            file={file}
            at={row.from + Math.max(0, textOf(file).slice(row.from, row.to).indexOf(name))}
            isNeeded
            onRename={(own) => alter({ name: own })}
          />
          <Field label="Kind">
            {(id) => (
              <KindChoice
                id={id}
                value={row.cells.kind ?? "Person"}
                groups={{ "": actorKinds(drawing.kinds) }}
                onChoose={classify}
              />
            )}
          </Field>
          <Field label="Mobility">
            {(id) => (
              <select id={id} value={mobility} onChange={({ target }) => alter({ mobility: target.value })}>
                {[...new Set(["", ...MOBILITIES, mobility])].map((own) => (
                  <option key={own} value={own}>
                    {capitalised(own) || "As usual"}
                  </option>
                ))}
              </select>
            )}
          </Field>
          <Field label="Position">
            {(id) => (
              <span className="row">
                <Metres
                  id={id}
                  aria-label="x"
                  value={at[0]}
                  onCommit={(x) => movePerson(drawing, person, [x, at[1]])}
                />
                <Metres aria-label="y" value={at[1]} onCommit={(y) => movePerson(drawing, person, [at[0], y])} />
              </span>
            )}
          </Field>
          {!row.cells.x && (
            <p className="muted">
              Starts anywhere in {row.cells.location ?? "the building"}. Drag them to a spot to have them start there in
              every run.
            </p>
          )}
        </>
      ) : (
        <p className="muted">One of several who share a row of the cast. They start somewhere else with each seed.</p>
      )}
    </>
  );
}
