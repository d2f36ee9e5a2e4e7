// The side of a player's page: what the character is doing, its goals and its news, or else the question in hand.

import { Hand } from "lucide-react";
import { act } from "../controls/notify";
import { Section } from "../controls/Section";
import type { Value } from "../generated/protocol";
import { useRun } from "../link/run";
import { Picker } from "../viewing/Picker";
import { carryOn, goBack, showGoalsAbout, useChoosing } from "./choosing";
import { nextSlot, withValue } from "./drafts";
import { Goals } from "./Goals";
import { News } from "./News";
import { Slot } from "./Slot";

export const halt = () => act({ type: "halt" });

export function Part() {
  const part = useRun((run) => run.part);
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  const { draft, isFinding } = useChoosing();
  if (draft) {
    const slot = nextSlot(draft);
    const fill = (value: Value) => carryOn(withValue(draft, slot, value));
    return <Slot key={slot} draft={draft} onFill={fill} onCancel={goBack} />;
  }
  if (isFinding) {
    return (
      <Picker
        prompt="About whom, or what?"
        kind="Thing"
        except={part?.actor}
        onPick={showGoalsAbout}
        onCancel={goBack}
      />
    );
  }
  return (
    <div className="tab-panel">
      <Section title="Now">
        <div className="row doing is-accent">
          <p className="grows">{part?.doing ?? "Your character is not in the run at this moment."}</p>
          <button type="button" title="Stop (S)" disabled={!isLive} onClick={halt}>
            <Hand />
            Stop
          </button>
        </div>
      </Section>
      <Goals goals={part?.goals ?? []} isDisabled={!isLive} />
      <News />
    </div>
  );
}
