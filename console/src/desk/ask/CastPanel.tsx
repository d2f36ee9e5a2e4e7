// The right of the desk: everyone and everything, or the dossier of the one that is selected.

import "./ask.css";
import { useMemo, useState } from "react";
import { Segments } from "../../controls/Segments";
import { useView } from "../../stage/view";
import { Finder } from "../../viewing/Finder";
import { useFigures, useThings } from "../../viewing/roster";
import { ErrandButtons, ErrandPicker } from "../direct/Errands";
import { useLayout } from "../layout";
import { DossierView } from "./DossierView";

function CastList() {
  const [figures, things] = [useFigures(), useThings()];
  const all = useMemo(() => [...figures, ...things], [figures, things]);
  const [shelf, setShelf] = useState<"cast" | "things">("cast");
  return (
    <div className="tab-panel">
      <ErrandButtons />
      <Finder
        label="Find someone or something"
        listed={shelf === "cast" ? figures : things}
        all={all}
        onChoose={(selected) => useView.setState({ selected })}
      >
        <Segments
          label="What to list"
          chosen={shelf}
          onChoose={setShelf}
          segments={[
            { value: "cast", text: "Cast" },
            { value: "things", text: "Places and things" },
          ]}
        />
        <p className="muted">Click {shelf === "cast" ? "anyone to ask why" : "anything to change it"}.</p>
      </Finder>
    </div>
  );
}

export function CastPanel() {
  const selected = useView((view) => view.selected);
  const errand = useLayout((own) => own.errand);
  return (
    <aside className="cast-panel" aria-label="Cast">
      {errand && <ErrandPicker errand={errand} />}
      {!errand && (selected === null ? <CastList /> : <DossierView id={selected} />)}
    </aside>
  );
}
