// The scenario's objectives, and the form that words one.

import { Plus } from "lucide-react";
import { useState } from "react";
import type { Phrase, Wanted } from "../../generated/editing";
import { closeDialog, openDialog } from "../phrases/dialogs";
import { settingUnder } from "../phrases/lines";
import { PhraseDialog } from "../phrases/PhraseDialog";
import { phraseOf, slotFor } from "../phrases/sentence";
import { homeFor, type Play } from "../play/files";
import { withObjective } from "./changes";
import { LineList } from "./LineList";
import { isCalled, type Objective, objectivesOf, type Script } from "./scripts";

interface Props {
  plays: Play[];
  scripts: Script[];
  /** That whose scenes and names a new one can use. */
  script: Script;
}

function demands({ script, scripts }: Props): Phrase[] {
  const isShared = (name: string) =>
    scripts.some((own) => own !== script && own.scenes.some((each) => isCalled(each, name)));
  const choices = script.scenes.map(({ name }) => (isShared(name) ? `${name} in ${script.name}` : name));
  const time: [string, Wanted] = ["time", { type: "duration" }];
  const scene: [string, Wanted] = ["scene", { type: "one_of", choices }];
  const condition: [string, Wanted] = ["condition", { type: "condition" }];
  const [reach, keep, end] = ["Something must come about", "Something must last, or not happen", "How things stand"];
  return [
    phraseOf(reach, "Counted from when that scene is reached", "within ", time, " of ", scene, ": ", condition),
    phraseOf(reach, "Counted from the start", "within ", time, ": ", condition),
    phraseOf(reach, "At any moment of the run", "sometime: ", condition),
    phraseOf(keep, null, "never: ", condition),
    phraseOf(keep, null, "never after ", scene, ": ", condition),
    phraseOf(keep, null, "always: ", condition),
    phraseOf(keep, null, "for ", time, " after ", scene, ": ", condition),
    phraseOf(end, null, "at the end: ", condition),
    phraseOf(end, null, "at ", time, " after ", scene, ": ", condition),
  ];
}

function ObjectiveDialog({ old, ...props }: Props & { old?: Objective }) {
  const { plays, script } = props;
  const [title, setTitle] = useState(old?.title ?? "");
  const [points, setPoints] = useState(old?.points ?? "1");
  const play = old?.play ?? homeFor(plays, "objective", "script");
  const isFilledIn = title.trim() !== "" && points !== "";
  return (
    <PhraseDialog
      title={old ? "Change an objective" : "Add an objective"}
      action={old ? "Change" : "Add"}
      file={play.file}
      setting={settingUnder(script.play, script.scenes.at(-1)?.line ?? script.line)}
      start={{ ...slotFor("what is to be achieved", { type: "goal" }, old?.demand), offers: demands(props) }}
      write={(words) => (isFilledIn ? withObjective(play, old, title, String(Number(points)), words) : null)}
      onClose={closeDialog}
    >
      <div className="fields">
        <label className="grows">
          Title
          <input
            className="grows"
            required
            pattern=".*\S.*"
            autoComplete="off"
            value={title}
            onChange={({ target }) => setTitle(target.value)}
          />
        </label>
        <label>
          Points
          <input
            type="number"
            required
            min={0}
            step="any"
            value={points}
            onChange={({ target }) => setPoints(target.value)}
          />
        </label>
      </div>
    </PhraseDialog>
  );
}

export function Objectives(props: Props) {
  const items = objectivesOf(props.plays).map((own) => ({
    play: own.play,
    line: own.line,
    sentence: (
      <span className="objective-words">
        <strong>
          {own.title} {own.points !== "1" && <span className="badge">{own.points} points</span>}
        </strong>
        {own.demand}
      </span>
    ),
    onChange: () => openDialog(<ObjectiveDialog {...props} old={own} />),
  }));
  return (
    <section className="section" aria-label="Objectives">
      <p className="muted">A run is scored by these, and the debrief says which were met.</p>
      <LineList items={items} empty="There are none yet." />
      <div className="wrapping">
        <button type="button" className="small" onClick={() => openDialog(<ObjectiveDialog {...props} />)}>
          <Plus /> Add an objective
        </button>
      </div>
    </section>
  );
}
