// Asks what a new scenario is to be called and, for one's own plan, what is to happen in it.

import { type FormEvent, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { Refusal } from "../../controls/Notices";
import type { Beginning, Offer } from "../../generated/editing";
import { capitalised } from "../../wording";
import { asRefused, type Refused } from "../server";
import { begin, type Start } from "../session";

export interface Choice {
  type: "example" | "template" | "own_plan";
  offer: Offer;
}

const PLAIN: Offer = {
  name: "",
  title: "A plain evacuation",
  summary: "The alarm sounds, nothing burns, and everyone leaves.",
};

function unused(name: string, taken: string[]): string {
  let own = name;
  for (let number = 2; taken.includes(own); number++) own = `${name}-${number}`;
  return own;
}

function beginningOf({ type, offer }: Choice, name: string, story: string): Beginning {
  if (type === "example") return { type, name, example: offer.name };
  return type === "template" ? { type, name, template: offer.name } : { type, name, template: story || null };
}

export function NamingDialog({ start, choice, onClose }: { start: Start; choice: Choice; onClose: () => void }) {
  const [name, setName] = useState(() => unused(choice.offer.name, start.scenarios));
  const [story, setStory] = useState(PLAIN.name);
  const [refusal, setRefusal] = useState<Refused | null>(null);
  const [isBusy, setBusy] = useState(false);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    setBusy(true);
    begin(beginningOf(choice, name.trim(), story)).catch((fault) => {
      setRefusal(asRefused(fault));
      setBusy(false);
    });
  };
  return (
    <Dialog title={capitalised(choice.offer.title)} onClose={onClose}>
      <form className="start-form" onSubmit={submit}>
        <div className="labelled">
          <label htmlFor="scenario-name">Name</label>
          <input
            id="scenario-name"
            data-first
            required
            autoComplete="off"
            value={name}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setName(event.target.value)}
          />
          <p className="muted">A folder of this name is made in {start.folder}</p>
        </div>
        {choice.type === "own_plan" && (
          <fieldset>
            <legend>What happens</legend>
            {[PLAIN, ...start.templates].map((own) => (
              <label key={own.name} className="start-story">
                <input type="radio" name="story" checked={own.name === story} onChange={() => setStory(own.name)} />
                <strong>{capitalised(own.title)}</strong>
                <span className="muted">{own.summary}</span>
              </label>
            ))}
          </fieldset>
        )}
        {refusal && <Refusal message={refusal.message} help={refusal.help} />}
        <button type="submit" className="primary" disabled={isBusy}>
          Create
        </button>
      </form>
    </Dialog>
  );
}
