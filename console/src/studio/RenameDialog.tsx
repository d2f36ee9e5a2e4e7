// Renames whatever is named at a place, everywhere that it is used.

import { type FormEvent, useEffect, useState } from "react";
import { Dialog } from "../controls/Dialog";
import { Refusal } from "../controls/Notices";
import { confirm } from "../controls/notify";
import type { Draft, Hint } from "../generated/editing";
import { rewrite } from "./documents";
import { ask, asRefused, Refused } from "./server";

function whyNot(hint: Hint | null): Refused {
  return hint
    ? new Refused(`"${hint.name}" cannot be renamed`, "it belongs to the language or to a library")
    : new Refused("there is nothing here to rename", "put the cursor on a name or a phrase");
}

const select = (input: HTMLInputElement | null) => {
  input?.focus();
  input?.select();
};

interface Props {
  file: string;
  at: number;
  /** Makes any further change to a file in which it has been renamed, in the same step of undo. */
  amend?: (draft: Draft, name: string) => Draft;
  onClose: () => void;
}

export function RenameDialog({ file, at, amend = (draft) => draft, onClose }: Props) {
  const [hint, setHint] = useState<Hint | null>(null);
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState<Refused | null>(null);
  const [isBusy, setBusy] = useState(false);
  useEffect(() => {
    ask({ type: "hint", file, at })
      .then((own) => {
        if (!own?.wording) throw whyNot(own);
        setHint(own);
        setName(own.wording);
      })
      .catch((fault) => setRefusal(asRefused(fault)));
  }, [file, at]);

  const submit = async (event: FormEvent) => {
    event.preventDefault();
    event.stopPropagation();
    if (name.trim() === hint?.wording) return onClose();
    setBusy(true);
    try {
      const drafts = await ask({ type: "rename", file, at, name: name.trim() });
      rewrite(
        `Rename ${hint?.wording}`,
        drafts.map((own) => amend(own, name.trim())),
      );
      confirm(`Renamed in ${drafts.map((own) => own.file).join(", ")}`);
      onClose();
    } catch (fault) {
      setRefusal(asRefused(fault));
      setBusy(false);
    }
  };

  return (
    <Dialog title={hint ? `Rename “${hint.wording}”` : "Rename"} onClose={onClose}>
      {hint && (
        <form className="section" onSubmit={submit}>
          <div className="row">
            <input
              ref={select}
              className="grows"
              aria-label="New name"
              autoComplete="off"
              spellCheck={false}
              required
              value={name}
              onChange={(event) => setName(event.target.value)}
            />
            <button type="submit" className="primary" disabled={isBusy}>
              Rename
            </button>
          </div>
          <p className="muted">It is changed in every file that uses it.</p>
        </form>
      )}
      {refusal && <Refusal message={refusal.message} help={refusal.help} />}
    </Dialog>
  );
}
