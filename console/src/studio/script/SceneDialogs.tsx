// The forms that add a scene and delete one.

import { type FormEvent, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { capitalised } from "../../wording";
import { closeDialog } from "../phrases/dialogs";
import { useVerdict, Verdict } from "../phrases/Verdict";
import { write } from "../play/files";
import { asName, folded } from "../play/words";
import { edgesInto, newHeading, withoutScene, withScene } from "./changes";
import { NameField } from "./NameField";
import { ShapeFields } from "./ShapeFields";
import { ENDINGS, type Scene, type Script } from "./scripts";
import { selectScene } from "./selection";
import { isTarget, Targets, targetOf } from "./Targets";

export function AddScene({ script }: { script: Script }) {
  const [heading, setHeading] = useState(newHeading(""));
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const name = asName(heading.name);
    write(`Add ${name}`, script.play, withScene(script, { ...heading, name }));
    selectScene(name, script.scenes.length);
  };
  return (
    <Dialog title="Add a scene" onClose={closeDialog}>
      <form className="script-form" onSubmit={submit}>
        <div className="fields">
          <NameField
            label="Name"
            isFirst
            typed={heading.name}
            taken={[...ENDINGS, ...script.scenes.map((own) => own.name)]}
            onChange={(name) => setHeading({ ...heading, name })}
          />
        </div>
        <ShapeFields script={script} heading={heading} onChange={setHeading} />
        <Buttons action="Add" />
      </form>
    </Dialog>
  );
}

const REMOVED = "";

export function DeleteScene({ script, scene }: { script: Script; scene: Scene }) {
  const count = edgesInto(script, scene).length;
  // A scene with one way on can be stepped over.
  const [only, ...others] = scene.edges;
  const isPassage = only && others.length === 0 && only.to !== folded(scene.name) && isTarget(script, only.to);
  const [instead, setInstead] = useState(isPassage ? targetOf(script, only.to) : REMOVED);
  const text = withoutScene(script, scene, instead || null);
  const verdict = useVerdict(script.play.file, text);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    write(`Delete ${scene.name}`, script.play, { text, line: scene.line.first });
  };
  return (
    <Dialog title={`Delete ${capitalised(scene.name)}`} onClose={closeDialog}>
      <form className="script-form" onSubmit={submit}>
        {count > 0 && (
          <div className="fields">
            <label>
              {count === 1 ? "One way leads here. Lead it to" : `${count} ways lead here. Lead them to`}
              <select data-first value={instead} onChange={({ target }) => setInstead(target.value)}>
                <option value={REMOVED}>Nowhere: delete {count === 1 ? "it" : "them"} too</option>
                <Targets scenes={script.scenes.filter((own) => own !== scene)} />
              </select>
            </label>
          </div>
        )}
        <Verdict verdict={verdict} />
        <Buttons action="Delete" />
      </form>
    </Dialog>
  );
}

export function Buttons({ action }: { action: string }) {
  return (
    <footer className="row">
      <button type="button" onClick={closeDialog}>
        Cancel
      </button>
      <button type="submit" className="primary">
        {action}
      </button>
    </footer>
  );
}
