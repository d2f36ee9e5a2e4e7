// Asks why an actor is not doing something.

import { type FormEvent, useId, useRef, useState } from "react";
import { Refusal } from "../../controls/Notices";
import { Section } from "../../controls/Section";
import type { Reply } from "../../generated/protocol";
import { send } from "../../link/link";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";
import { Reasons } from "./Reasons";

export function WhyNot({ actor, name, goals }: { actor: number; name: string; goals: string[] }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [deed, setDeed] = useState("");
  const [answer, setAnswer] = useState<{ reply: Reply; timeS: number } | null>(null);

  const ask = async (about: string) => {
    const reply = await send({ type: "why_not", actor, deed: about });
    setAnswer({ reply, timeS: useRun.getState().clock?.time_s ?? 0 });
  };
  const submit = (event: FormEvent) => {
    event.preventDefault();
    void ask(deed);
  };
  const suggest = (goal: string) => {
    const [start = ""] = goal.split("…");
    setDeed(start);
    field.current?.focus();
    if (start.trim()) void ask(start.trim());
  };
  return (
    <>
      <form className="section" onSubmit={submit}>
        <label htmlFor={id}>Why does {name} not…</label>
        <div className="row">
          <input
            ref={field}
            id={id}
            className="grows"
            required
            autoComplete="off"
            value={deed}
            onChange={({ target }) => setDeed(target.value)}
          />
          <button type="submit" className="primary">
            Ask
          </button>
        </div>
      </form>
      {answer?.reply.type === "error" && <Refusal {...answer.reply} />}
      {answer?.reply.type === "explanation" && (
        <Reasons explanation={answer.reply.explanation} title={`Reasons at ${mmss(answer.timeS)}`} />
      )}
      <Section title="Or ask about a goal">
        <div className="wrapping suggestions">
          {[...new Set(goals)].map((goal) => (
            <button key={goal} type="button" className="small" onClick={() => suggest(goal)}>
              {goal}
            </button>
          ))}
        </div>
      </Section>
    </>
  );
}
