// The side of the editor: the inspector of what is selected, over the level's contents and the warnings.

import "./panel.css";
import { useMemo, useState } from "react";
import { Tabs } from "../../../controls/Tabs";
import { selectedIn, useDrawing } from "../drawing";
import { useView } from "../view";
import { Contents } from "./Contents";
import { FeatureInspector } from "./FeatureInspector";
import { LevelInspector } from "./LevelInspector";
import { PersonInspector } from "./PersonInspector";
import { Warnings } from "./Warnings";

const CONTENTS = "On this level";

function Inspector() {
  const drawing = useDrawing();
  const { selection, person: name } = useView();
  const [first, ...others] = useMemo(() => selectedIn(drawing, selection), [drawing, selection]);
  const person = drawing.people.find((own) => own.name === name);
  return (
    <section key={person ? `row ${person.row?.row}` : selection.join()} className="plan-inspector" aria-label="Details">
      {person && <PersonInspector person={person} />}
      {first && <FeatureInspector pieces={[first, ...others]} />}
      {!person && !first && <LevelInspector />}
    </section>
  );
}

export function Panel() {
  const { warnings } = useDrawing();
  const [showsWarnings, setShowsWarnings] = useState(false);
  const ofWarnings = warnings.length > 0 ? `Warnings (${warnings.length})` : "Warnings";
  return (
    <aside className={`plan-panel ${warnings.length > 0 ? "has-warnings" : ""}`}>
      <Inspector />
      <Tabs
        label="Lists"
        tabs={[CONTENTS, ofWarnings]}
        chosen={showsWarnings ? ofWarnings : CONTENTS}
        onChoose={(tab) => setShowsWarnings(tab !== CONTENTS)}
      >
        {showsWarnings ? <Warnings /> : <Contents />}
      </Tabs>
    </aside>
  );
}
