// Says which colour each kind of actor has.

import { useMemo } from "react";
import { useRun } from "../link/run";
import { capitalised, kindInWords } from "../wording";
import { colourOfKind } from "./colours";

export function Legend() {
  const [plan, cast] = [useRun((run) => run.plan), useRun((run) => run.members)];
  const kinds = useMemo(() => [...new Set([...cast.values()].map((own) => own.kind))].sort(), [cast]);
  if (kinds.length < 2) return null;
  return (
    <ul className="stage-legend" aria-label="Colours">
      {kinds.map((kind) => (
        <li key={kind}>
          <span style={{ background: colourOfKind(plan, cast, kind) }} />
          {capitalised(kindInWords(kind))}
        </li>
      ))}
    </ul>
  );
}
