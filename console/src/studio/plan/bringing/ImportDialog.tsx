// Shows what is made of a drawing and what was guessed, before it joins the level in sight.

import { useEffect, useMemo, useState } from "react";
import { Dialog } from "../../../controls/Dialog";
import { keyed } from "../../../controls/keyed";
import { Refusal } from "../../../controls/Notices";
import { Section } from "../../../controls/Section";
import type { Imported } from "../../../generated/editing";
import { capitalised } from "../../../wording";
import { asRefused, importDrawing, Refused } from "../../server";
import { addImported } from "../adding";
import { fit } from "../camera";
import { boxOfAll, useDrawing } from "../drawing";
import { type Box, sizeOf } from "../model/geometry";
import { isEnclosed, type Role } from "../model/kinds";
import { isFault, readPlan } from "../model/reading";
import { levelsOf, type Storey, storeyOf } from "../model/storey";
import { Fabric, Floors } from "../sheet/Ground";
import { stopAsking, takeTool } from "../view";

const UNITS = {
  "": "Let Callboard guess",
  m: "Metres",
  cm: "Centimetres",
  mm: "Millimetres",
  in: "Inches",
  ft: "Feet",
};

function Preview({ storey, box }: { storey: Storey; box: Box }) {
  const [width, height] = sizeOf(box);
  const margin = Math.max(width, height) * 0.03;
  return (
    <svg
      className="plan-ground"
      role="img"
      aria-label="The drawing"
      viewBox={[-margin, -height - margin, width + 2 * margin, height + 2 * margin].join(" ")}
    >
      <Floors storey={storey} origin={box.min} />
      <Fabric storey={storey} origin={box.min} />
    </svg>
  );
}

function summaryOf({ pieces }: Storey, box: Box): string {
  const count = (noun: string, test: (role: Role) => boolean) => {
    const { length } = pieces.filter((own) => test(own.role));
    return `${length || "no"} ${noun}${length === 1 ? "" : "s"}`;
  };
  const span = sizeOf(box).map((own) => `${Number(own.toFixed(1))} m`);
  const [doors, exits] = [count("door", (own) => own === "door"), count("exit", (own) => own === "exit")];
  return `${span.join(" by ")}, with ${count("room", isEnclosed)}, ${doors} and ${exits}`;
}

export function ImportDialog({ file }: { file: File }) {
  const drawing = useDrawing();
  const [units, setUnits] = useState("");
  const [answer, setAnswer] = useState<Imported | Refused | null>(null);
  const [replaces, setReplaces] = useState(false);
  useEffect(() => {
    let isWanted = true;
    setAnswer(null);
    importDrawing(file, units || null)
      .catch(asRefused)
      .then((own) => isWanted && setAnswer(own));
    return () => {
      isWanted = false;
    };
  }, [file, units]);
  const { kinds, storey } = drawing;
  const found = useMemo(() => {
    if (!answer || answer instanceof Refused) return null;
    const plan = readPlan(answer.geojson);
    if (isFault(plan)) return null;
    const lowest = storeyOf(plan, kinds, levelsOf(plan)[0] ?? 0);
    const box = boxOfAll(lowest.pieces);
    return box && { plan, lowest, box, guesses: answer.guesses };
  }, [answer, kinds]);
  const present = storey.pieces.filter((own) => own.levels.length === 1);

  const add = () => {
    if (!found) return;
    addImported(drawing, found.plan, replaces ? present : []);
    fit(found.box);
    takeTool("Select");
    stopAsking();
  };
  return (
    <Dialog title={`Import ${file.name}`} isWide onClose={stopAsking}>
      <div className="plan-import">
        <div className="plan-preview">
          {answer instanceof Refused && <Refusal message={answer.message} help={answer.help} />}
          {found && <Preview storey={found.lowest} box={found.box} />}
          {!answer && <p className="muted">Reading it…</p>}
        </div>
        <div>
          <label className="labelled">
            <span>The drawing is in</span>
            <select value={units} onChange={({ target }) => setUnits(target.value)}>
              {Object.entries(UNITS).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </label>
          {found && <p role="status">It is {summaryOf(found.lowest, found.box)}.</p>}
          {found && found.guesses.length > 0 && (
            <Section title="What was guessed">
              <ul className="entries">
                {keyed(found.guesses, String).map(([key, guess]) => (
                  <li key={key}>{capitalised(guess)}</li>
                ))}
              </ul>
            </Section>
          )}
        </div>
      </div>
      <div className="row">
        {present.length > 0 && (
          <label className="row">
            <input type="checkbox" checked={replaces} onChange={() => setReplaces(!replaces)} />
            Replace what is on level {storey.level}
          </label>
        )}
        <span className="grows" />
        <button type="button" className="primary" disabled={!found} onClick={add}>
          Put it on level {storey.level}
        </button>
      </div>
    </Dialog>
  );
}
