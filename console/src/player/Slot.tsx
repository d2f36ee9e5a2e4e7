// Asks for the next slot of a goal.

import { useEffect, useRef } from "react";
import type { Value } from "../generated/protocol";
import { useRun } from "../link/run";
import { Picker } from "../viewing/Picker";
import { capitalised } from "../wording";
import { type Draft, nextSlot, phrase } from "./drafts";

interface Props {
  draft: Draft;
  onFill: (value: Value) => void;
  onCancel: () => void;
}

const FLAGS: [string, Value][] = [
  ["yes", { type: "flag", value: true }],
  ["no", { type: "flag", value: false }],
];

export function Slot({ draft, onFill, onCancel }: Props) {
  const actor = useRun((run) => run.part?.actor);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>("input, .goal")?.focus(), []);

  const [sort, prompt] = [draft.goal.slots[nextSlot(draft)], phrase(draft)];
  if (!sort) return null;
  if (sort.type === "thing") {
    const pick = (value: number) => onFill({ type: "thing", value });
    return <Picker prompt={prompt} kind={sort.kind} except={actor} onPick={pick} onCancel={onCancel} />;
  }
  const submit = (data: FormData) => {
    const typed = String(data.get("value"));
    onFill(sort.type === "number" ? { type: "number", value: Number(typed) } : { type: "text", value: typed });
  };
  const options: [string, Value][] =
    sort.type === "choice" ? sort.choices.map((value) => [value, { type: "text", value }]) : FLAGS;
  const range = sort.type === "number" && { step: "any", min: sort.least ?? undefined, max: sort.most ?? undefined };
  return (
    <form ref={form} className="picker" action={submit}>
      <header className="is-accent">
        <h2>{prompt}</h2>
      </header>
      {sort.type === "number" || sort.type === "text" ? (
        <div className="row">
          <input className="grows" name="value" type={sort.type} aria-label={prompt} required {...range} />
          <button type="submit" className="primary">
            OK
          </button>
        </div>
      ) : (
        options.map(([text, value]) => (
          <button key={text} type="button" className="goal primary" onClick={() => onFill(value)}>
            {capitalised(text)}
          </button>
        ))
      )}
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </form>
  );
}
