// A name. One that other files rely on is changed in them all.

import { PencilLine } from "lucide-react";
import { useMemo, useState } from "react";
import { IconButton } from "../../../controls/IconButton";
import { RenameDialog } from "../../RenameDialog";
import { followed } from "../altering";
import { useDrawing } from "../drawing";
import { fold } from "../model/naming";
import { namerOf, usersOf } from "../names";
import { Field, Typed } from "./Field";

interface Props {
  name: string;
  /** Where it is given. */
  file: string;
  at: number;
  isNeeded?: boolean;
  onRename: (name: string) => void;
}

export function NameField({ name, file, at, isNeeded, onRename }: Props) {
  const drawing = useDrawing();
  const [isRenaming, setRenaming] = useState(false);
  const users = useMemo(() => usersOf(drawing, name), [drawing, name]);
  const check = (typed: string) => {
    if (!typed) return isNeeded ? "Type a name." : null;
    return fold(typed) !== fold(name) && namerOf(drawing).has(typed) ? `Something else is called ${typed}.` : null;
  };
  return (
    <>
      <Field label="Name">
        {(id) =>
          users.length === 0 ? (
            <Typed id={id} value={name} placeholder="None" spellCheck={false} check={check} onCommit={onRename} />
          ) : (
            <span className="row">
              <input id={id} className="grows" readOnly value={name} onClick={() => setRenaming(true)} />
              <IconButton icon={PencilLine} label="Rename everywhere" onClick={() => setRenaming(true)} />
            </span>
          )
        }
      </Field>
      {users.length > 0 && <p className="muted plan-remark">Used in {users.join(", ")}</p>}
      {isRenaming && (
        <RenameDialog
          file={file}
          at={at}
          amend={(draft, own) => followed(drawing, draft, name, own)}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
