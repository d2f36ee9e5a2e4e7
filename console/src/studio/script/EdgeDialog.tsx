// Adds or changes an edge: what leads on, and where to.

import { useState } from "react";
import { capitalised } from "../../wording";
import { closeDialog } from "../phrases/dialogs";
import { PhraseDialog } from "../phrases/PhraseDialog";
import { type Slot, slotFor } from "../phrases/sentence";
import { asLine, asName } from "../play/words";
import { withEdge } from "./changes";
import { faultOf, NameField } from "./NameField";
import { type Edge, ENDINGS, type Scene, type Script } from "./scripts";
import { isTarget, Targets, targetOf } from "./Targets";

interface Props {
  script: Script;
  scene: Scene;
  /** The one to change. */
  edge?: Edge;
  /** With none it leads to a new scene. */
  to?: string;
  isChoice?: boolean;
}

const NEW_SCENE = "";

export function EdgeDialog({ script, scene, edge, to: initial = edge?.to, isChoice }: Props) {
  const [to, setTo] = useState(initial && isTarget(script, initial) ? targetOf(script, initial) : NEW_SCENE);
  const [name, setName] = useState(initial && to === NEW_SCENE ? initial : "");
  const taken = [...ENDINGS, ...script.scenes.map((own) => own.name)];
  const cue = slotFor("what leads on", { type: "cue" }, edge && (edge.cue || "then"));
  const choice: Slot = { ...cue, parts: ["choice ", slotFor("words on the button", { type: "text" })] };
  const write = (typed: string) => {
    const { words } = asLine(typed);
    if (to !== NEW_SCENE) return withEdge(script, scene, edge, words, to, false);
    return faultOf(name, taken) ? null : withEdge(script, scene, edge, words, asName(name), true);
  };
  return (
    <PhraseDialog
      title={`${edge ? "Change a way on from" : isChoice ? "Add a choice to" : "Add a way on from"} ${capitalised(scene.name)}`}
      action={edge ? "Change" : "Add"}
      setting={{ file: script.play.file, text: script.play.outline.text, under: scene.line.number }}
      start={isChoice ? choice : cue}
      write={write}
      onClose={closeDialog}
    >
      <div className="fields">
        <label>
          Leads to
          <select value={to} onChange={({ target }) => setTo(target.value)}>
            <option value={NEW_SCENE}>A new scene</option>
            <Targets scenes={script.scenes} />
          </select>
        </label>
        {to === NEW_SCENE && <NameField label="Called" typed={name} taken={taken} onChange={setName} />}
      </div>
    </PhraseDialog>
  );
}
