// The form that adds a script.

import { type FormEvent, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { capitalised } from "../../wording";
import { rewrite } from "../documents";
import { closeDialog } from "../phrases/dialogs";
import { insert, replace } from "../play/edits";
import type { Play } from "../play/files";
import { parse } from "../play/outline";
import { asName } from "../play/words";
import { scriptWords, spotForDeclaration } from "./changes";
import { NameField } from "./NameField";
import { Buttons } from "./SceneDialogs";
import type { Script } from "./scripts";
import { selectScript } from "./selection";

interface Props {
  home: Play;
  scripts: Script[];
  main: Script | undefined;
}

export function AddScript({ home, scripts, main }: Props) {
  const [typed, setTyped] = useState("");
  // A library's main script is the main one only while every script of the scenario's own is called by another.
  const isMain = !main || main.play.isLibrary;
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const name = asName(typed);
    // With a second script that nothing calls yet, the first would no longer be evidently the main one.
    const isUnmarked = !isMain && !main.isMarkedMain;
    const play = isUnmarked ? main.play : home;
    const outline = isUnmarked
      ? parse(replace(play.outline, main.line, scriptWords(main.name, true)).text)
      : play.outline;
    const passage = `${scriptWords(name, isMain)}:\n    scene start:`;
    const { text } = insert(outline, spotForDeclaration({ ...play, outline }, "script"), passage);
    rewrite(`Add ${name}`, [{ file: play.file, text }]);
    selectScript(name);
  };
  return (
    <Dialog title="Add a script" onClose={closeDialog}>
      <form className="script-form" onSubmit={submit}>
        <div className="fields">
          <NameField label="Name" isFirst typed={typed} taken={scripts.map((own) => own.name)} onChange={setTyped} />
        </div>
        <p className="muted">
          {isMain
            ? `It will be the main script${main ? `, in place of the library's “${capitalised(main.name)}”` : ""}: it starts with the run, and decides the outcome.`
            : "It waits until a scene runs it or starts it, or you start it from the desk."}
        </p>
        <Buttons action="Add" />
      </form>
    </Dialog>
  );
}
