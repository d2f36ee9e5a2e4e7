// Whom an order is for, with the groups and names to choose from.

import { useId } from "react";
import { useRun } from "../../link/run";
import { useFigures } from "../../viewing/roster";
import { matches } from "../../wording";

const MOST_OFFERED = 100;

export function Whom({ whom, onChange }: { whom: string; onChange: (whom: string) => void }) {
  const id = useId();
  const groups = useRun((run) => run.playbook?.groups) ?? [];
  const names = useFigures().map((own) => own.name);
  const offered = [...new Set(["everyone", ...groups, ...names])].filter((own) => matches(own, whom));
  return (
    <>
      <input
        className="order-whom"
        aria-label="To whom"
        placeholder="To whom?"
        list={id}
        value={whom}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={id}>
        {offered.slice(0, MOST_OFFERED).map((own) => (
          <option key={own} value={own} />
        ))}
      </datalist>
    </>
  );
}
