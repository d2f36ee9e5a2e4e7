// A button for each goal of the role, or for those that can be about one thing.

import { ArrowLeft, SearchIcon } from "lucide-react";
import { keyed } from "../controls/keyed";
import { Section } from "../controls/Section";
import type { Goal } from "../generated/protocol";
import { carryOn, find, goBack, useSubject } from "./choosing";
import { blankDraft, draftsAbout, nextSlot, phrase } from "./drafts";

export function Goals({ goals, isDisabled }: { goals: Goal[]; isDisabled: boolean }) {
  const subject = useSubject();
  const drafts = subject ? draftsAbout(goals, subject) : goals.map(blankDraft);
  return (
    <Section title="What will you do?">
      {subject ? (
        <div className="row">
          <p className="grows" role="status">
            {drafts.length > 0 ? "About " : "None of your goals is about "}
            <strong>{subject.name}</strong>
          </p>
          <button type="button" className="goals-scope" title="All goals (Esc)" onClick={goBack}>
            <ArrowLeft />
            All goals
          </button>
        </div>
      ) : (
        <div className="row">
          <p className="grows muted">Choose, or first click someone or something.</p>
          <button type="button" className="goals-scope" title="Find someone or something (/)" onClick={find}>
            <SearchIcon />
            Find
          </button>
        </div>
      )}
      <fieldset className="goals" disabled={isDisabled}>
        {keyed(drafts, (own) => own.goal.key).map(([key, draft]) => (
          <button key={key} type="button" className="goal primary" onClick={() => carryOn(draft)}>
            {phrase(draft)}
            {nextSlot(draft) >= 0 && "…"}
          </button>
        ))}
      </fieldset>
    </Section>
  );
}
