// The goals, actions and blocks that can be clicked or dragged into the grid.

import { useMemo } from "react";
import { Refusal } from "../../controls/Notices";
import { useChoices } from "../phrases/asking";
import { settingUnder } from "../phrases/lines";
import { PhraseList } from "../phrases/PhraseList";
import type { Spot } from "../play/edits";
import type { Part } from "./parts";
import { columnsOf } from "./rows";
import { drag } from "./selection";
import { addStep, standsAlone, wantedFor } from "./steps";

/** `spot` is where one that is clicked goes. */
export function Palette({ part: { play, line }, spot }: { part: Part; spot: Spot }) {
  const steps = useChoices(settingUnder(play, line), wantedFor(false));
  const blocks = useChoices(settingUnder(play, line), wantedFor(true));
  const phrases = useMemo(
    () => [...(steps.answer ?? []), ...(blocks.answer ?? []).filter(standsAlone)],
    [steps.answer, blocks.answer],
  );
  const isBlock = (phrase: (typeof phrases)[number]) => blocks.answer?.includes(phrase) ?? false;
  return (
    <aside className="palette" aria-label="Palette">
      {steps.refusal && <Refusal message={steps.refusal.message} help={steps.refusal.help} />}
      {steps.answer && (
        <PhraseList
          label="Find a goal or action"
          phrases={phrases}
          onChoose={(phrase) => addStep(play, spot, isBlock(phrase), phrase)}
          onDrag={(phrase) =>
            drag(phrase && { phrase, isBlock: isBlock(phrase), columns: columnsOf(phrase.executors) })
          }
        />
      )}
    </aside>
  );
}
