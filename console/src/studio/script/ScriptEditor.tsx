// The editor of scripts: the scene graph, and beside it the selected scene, the needs and the objectives.

import "./script.css";
import { Copy, FileText, Pencil, Plus, Trash2 } from "lucide-react";
import { useMemo } from "react";
import { IconButton } from "../../controls/IconButton";
import { keyed } from "../../controls/keyed";
import { confirm } from "../../controls/notify";
import { Tabs } from "../../controls/Tabs";
import { capitalised } from "../../wording";
import { useProblems } from "../checking";
import { useFileOf, useText } from "../documents";
import { revealText } from "../navigation";
import { OpenDialog, openDialog } from "../phrases/dialogs";
import { Remarks } from "../phrases/Verdict";
import { Colouring } from "../phrases/Wording";
import { excerpt, insert, remove } from "../play/edits";
import { homeFor, type Play, placeOf, problemsIn, problemsOn, usePlays, write } from "../play/files";
import { AddScript } from "./AddScript";
import { spotForDeclaration } from "./changes";
import { Needs } from "./Needs";
import { Objectives } from "./Objectives";
import { AddScene } from "./SceneDialogs";
import { rename, ScenePanel } from "./ScenePanel";
import { ScriptGraph } from "./ScriptGraph";
import { mainOf, type Script, scriptsOf } from "./scripts";
import { chosenOf, PANELS, selectScript, useSelection } from "./selection";

function ScriptMenu({ scripts, script, main }: { scripts: Script[]; script: Script; main: Script | undefined }) {
  const problems = useProblems();
  const options = (isLibrary: boolean) =>
    keyed(scripts, (own) => own.name)
      .filter(([, own]) => own.play.isLibrary === isLibrary)
      .map(([key, own]) => (
        <option key={key} value={scripts.indexOf(own)}>
          {capitalised(own.name)}
          {own === main && " (main)"}
          {problemsIn(problems, own.play, own.line.number, own.line.last).length > 0 && " ⚠"}
        </option>
      ));
  return (
    <select
      aria-label="Script"
      value={scripts.indexOf(script)}
      onChange={({ target }) => selectScript(scripts[Number(target.value)]?.name ?? "", Number(target.value))}
    >
      <optgroup label="This scenario">{options(false)}</optgroup>
      <optgroup label="The library">{options(true)}</optgroup>
    </select>
  );
}

function OwnTools({ script, index }: { script: Script; index: number }) {
  const { play, line, name } = script;
  return (
    <>
      <IconButton
        icon={Pencil}
        label="Rename the script"
        onClick={() => {
          useSelection.setState({ script: { name, index } });
          rename(play.file, line);
        }}
      />
      <IconButton
        icon={Trash2}
        label="Delete the script"
        onClick={() => {
          write(`Delete ${name}`, play, remove(play.outline, [line]));
          useSelection.setState({ script: null, scene: null });
          confirm(`“${capitalised(name)}” is deleted. Undo brings it back.`);
        }}
      />
    </>
  );
}

function copy({ play, line, name }: Script, home: Play): void {
  write(`Copy ${name}`, home, insert(home.outline, spotForDeclaration(home, "script"), excerpt(play.outline, line)));
  confirm(`The copy in ${home.file} now takes the place of the library's.`);
}

export function ScriptEditor() {
  const plays = usePlays();
  const manifest = useText(useFileOf("manifest"));
  const scripts = useMemo(() => scriptsOf(plays), [plays]);
  const main = useMemo(() => mainOf(scripts, plays, manifest), [scripts, plays, manifest]);
  const selection = useSelection();
  const problems = useProblems();
  const script = chosenOf(scripts, selection.script) ?? main ?? scripts[0];
  const home = homeFor(plays, "script");
  const addScript = (
    <button type="button" onClick={() => openDialog(<AddScript home={home} scripts={scripts} main={main} />)}>
      <Plus /> Add a script
    </button>
  );
  if (!script) {
    return (
      <div className="curtain">
        <p>A script says what happens in a drill, scene by scene. This scenario has none yet.</p>
        {addScript}
        <OpenDialog />
      </div>
    );
  }

  const { play, line } = script;
  const scene = chosenOf(script.scenes, selection.scene) ?? script.scenes[0];
  return (
    <div className="script-editor">
      <section className="graph" aria-label="Scene graph">
        <div className="toolbar">
          <ScriptMenu scripts={scripts} script={script} main={main} />
          {!play.isLibrary && <OwnTools script={script} index={scripts.indexOf(script)} />}
          <IconButton
            icon={FileText}
            label="Show the text"
            onClick={() => revealText(placeOf(play, scene?.line ?? line))}
          />
          {addScript}
          <span className="toolbar-gap" />
          {play.isLibrary ? (
            <>
              <span className="muted">This script is the library's.</span>
              <button type="button" className="primary" onClick={() => copy(script, home)}>
                <Copy /> Change this
              </button>
            </>
          ) : (
            <button type="button" className="primary" onClick={() => openDialog(<AddScene script={script} />)}>
              <Plus /> Add a scene
            </button>
          )}
        </div>
        <Remarks problems={problemsOn(problems, play, line)} />
        <div className="graph-canvas">
          <ScriptGraph key={scripts.indexOf(script)} script={script} selected={scene} />
        </div>
      </section>
      <aside aria-label="Details">
        <Colouring file={play.file} outline={play.outline} within={line}>
          <Tabs
            label="Details"
            tabs={PANELS}
            chosen={selection.panel}
            onChoose={(panel) => useSelection.setState({ panel })}
          >
            {selection.panel === "Scene" && scene && <ScenePanel script={script} scene={scene} />}
            {selection.panel === "Needs" && <Needs script={script} />}
            {selection.panel === "Objectives" && <Objectives plays={plays} scripts={scripts} script={script} />}
          </Tabs>
        </Colouring>
      </aside>
      <OpenDialog />
    </div>
  );
}
