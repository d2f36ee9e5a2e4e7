// What a script needs of the plan and the cast before it starts.

import { Plus } from "lucide-react";
import { pickAgain, pickNew } from "../phrases/lines";
import { slotFor } from "../phrases/sentence";
import { Wording } from "../phrases/Wording";
import { spotAmong } from "./changes";
import { LineList } from "./LineList";
import type { Script } from "./scripts";

export function Needs({ script: { play, line: heading, needs } }: { script: Script }) {
  const items = needs.map((line) => ({
    play,
    line,
    sentence: <Wording line={line} />,
    onChange: () => pickAgain("Change a need", play, line, { type: "need" }),
  }));
  const add = () => pickNew("Add a need", play, spotAmong(heading, needs), slotFor("what it needs", { type: "need" }));
  return (
    <section className="section" aria-label="Needs">
      <p className="muted">
        A need finds people or places when the script starts, and gives them a name that its scenes can use.
      </p>
      <LineList items={items} empty="This script needs nothing." />
      <div className="wrapping" hidden={play.isLibrary}>
        <button type="button" className="small" onClick={add}>
          <Plus /> Add a need
        </button>
      </div>
    </section>
  );
}
