// The selected scene: what happens in it, and its ways on.

import { ArrowRight, Diamond, Pencil, Play, Plus, Trash2 } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { Section } from "../../controls/Section";
import { capitalised } from "../../wording";
import { useProblems } from "../checking";
import { closeDialog, openDialog } from "../phrases/dialogs";
import { pickAgain, pickNew } from "../phrases/lines";
import { slotFor } from "../phrases/sentence";
import { Remarks } from "../phrases/Verdict";
import { Wording } from "../phrases/Wording";
import { move, replace } from "../play/edits";
import { problemsOn, write } from "../play/files";
import type { Line } from "../play/outline";
import { RenameDialog } from "../RenameDialog";
import { edgeWords, headingWords, spotAmong } from "./changes";
import { EdgeDialog } from "./EdgeDialog";
import { LineList } from "./LineList";
import { DeleteScene } from "./SceneDialogs";
import { ShapeFields } from "./ShapeFields";
import type { Edge, Heading, Scene, Script } from "./scripts";
import { isTarget, Targets, targetOf } from "./Targets";

interface Props {
  script: Script;
  scene: Scene;
}

/** Renames what a declaration's line names after its first word. */
export function rename(file: string, { from, words }: Line): void {
  openDialog(<RenameDialog file={file} at={from + (/^\S+\s*/.exec(words)?.[0].length ?? 0)} onClose={closeDialog} />);
}

function Header({ script, scene }: Props) {
  const { play, scenes } = script;
  const first = scenes[0] ?? scene;
  return (
    <header className="row">
      <h2 className="grows">{capitalised(scene.name)}</h2>
      {!play.isLibrary && (
        <>
          {scene !== first && (
            <IconButton
              icon={Play}
              label="Start the script here"
              onClick={() =>
                write(`Start at ${scene.name}`, play, move(play.outline, [scene.line], { before: first.line }))
              }
            />
          )}
          <IconButton icon={Pencil} label="Rename the scene" onClick={() => rename(play.file, scene.line)} />
          <IconButton
            icon={Trash2}
            label="Delete the scene"
            disabled={scenes.length === 1}
            onClick={() => openDialog(<DeleteScene script={script} scene={scene} />)}
          />
        </>
      )}
    </header>
  );
}

function Aim({ script, edge }: { script: Script; edge: Edge }) {
  const { play } = script;
  const aim = (to: string) =>
    write(`Lead to ${to}`, play, replace(play.outline, edge.line, edgeWords(edge, edge.cue, to)));
  return (
    <label className="edge-aim">
      <ArrowRight />
      <select
        className="small"
        aria-label="Leads to"
        disabled={play.isLibrary}
        value={targetOf(script, edge.to)}
        onChange={({ target }) => aim(target.value)}
      >
        {!isTarget(script, edge.to) && <option value={edge.to}>{edge.to}?</option>}
        <Targets scenes={script.scenes} />
      </select>
    </label>
  );
}

export function ScenePanel({ script, scene }: Props) {
  const { play } = script;
  const problems = useProblems();
  const reshape = (heading: Heading) =>
    write(`Change ${scene.name}`, play, replace(play.outline, scene.line, headingWords(heading)));
  const addDirection = () =>
    pickNew(
      `Add a direction to ${capitalised(scene.name)}`,
      play,
      spotAmong(scene.line, scene.directions),
      slotFor("what happens", { type: "direction" }),
    );
  const directions = scene.directions.map((line) => ({
    play,
    line,
    sentence: <Wording line={line} />,
    onChange: () => pickAgain("Change a direction", play, line, { type: "direction" }),
  }));
  const edges = scene.edges.map((edge) => ({
    play,
    line: edge.line,
    sentence: edge.cue ? <Wording line={edge.line} length={edge.cue.length} /> : "then",
    more: <Aim script={script} edge={edge} />,
    onChange: () => openDialog(<EdgeDialog script={script} scene={scene} edge={edge} />),
  }));
  return (
    <>
      <div className="section">
        <Header script={script} scene={scene} />
        {scene.line.comments.length > 0 && <p className="line-comment">{scene.line.comments.join(" ")}</p>}
        <fieldset disabled={play.isLibrary}>
          <ShapeFields script={script} heading={scene} onChange={reshape} />
        </fieldset>
        <Remarks problems={problemsOn(problems, play, scene.line)} />
      </div>
      <Section title="What happens">
        <LineList items={directions} empty="Nothing is set going here." />
        <div className="wrapping" hidden={play.isLibrary}>
          <button type="button" className="small" onClick={addDirection}>
            <Plus /> Add a direction
          </button>
        </div>
      </Section>
      <Section title="Ways on">
        <LineList items={edges} empty="Nothing leads on from here yet." />
        <div className="wrapping" hidden={play.isLibrary}>
          <button
            type="button"
            className="small"
            onClick={() => openDialog(<EdgeDialog script={script} scene={scene} isChoice />)}
          >
            <Diamond /> Add a choice
          </button>
          <button
            type="button"
            className="small"
            onClick={() => openDialog(<EdgeDialog script={script} scene={scene} />)}
          >
            <Plus /> Add a way on
          </button>
        </div>
      </Section>
    </>
  );
}
