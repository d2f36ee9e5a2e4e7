// The scenes that scripts are in, what each waits for, and the situations that hold.

import { Hourglass, Workflow } from "lucide-react";
import { keyed } from "../../controls/keyed";
import { Section } from "../../controls/Section";
import { useRun } from "../../link/run";
import { capitalised, mmss } from "../../wording";
import { toggleGraph, useLayout } from "../layout";
import { useScenes } from "./scenes";

const MOST = 30;

export function GraphButton() {
  const showsGraph = useLayout((own) => own.showsGraph);
  return (
    <button type="button" className="small" title="Scene graph (G)" aria-pressed={showsGraph} onClick={toggleGraph}>
      <Workflow />
      Graph
    </button>
  );
}

function Countdown({ untilS }: { untilS: number }) {
  const left = useRun((run) => mmss(Math.ceil(untilS - (run.clock?.time_s ?? 0) - 1e-6)));
  return (
    <time className="badge" title="It goes on by itself in this time">
      <Hourglass />
      {left}
    </time>
  );
}

export function WaitingScenes() {
  const waiting = useRun((run) => run.desk?.waiting) ?? [];
  const scenes = useScenes();
  // The scenario's own scenes say more to a trainer than those of the library do.
  const isLibrary = (id: number) => Number(scenes.get(id)?.script.is_library);
  const shown = waiting.toSorted((a, b) => isLibrary(a.scene) - isLibrary(b.scene)).slice(0, MOST);
  return (
    <Section title="Scenes waiting" aside={<GraphButton />}>
      {waiting.length === 0 && <p className="muted">No script is running.</p>}
      <ul className="waiting">
        {keyed(shown, (own) => own.scene).map(([key, { scene: id, cues, until_s }]) => {
          const found = scenes.get(id);
          if (!found) return null;
          const choices = found.scene.edges.filter((own) => own.choice !== null).map((own) => own.cue);
          const waits = new Set(cues.map((cue) => (choices.includes(cue) ? "your choice" : cue)));
          return (
            <li key={key}>
              <div className="row">
                <p className="grows">
                  <strong>{capitalised(found.scene.name)}</strong> <span className="muted">{found.script.name}</span>
                </p>
                {until_s !== null && <Countdown untilS={until_s} />}
              </div>
              <p className="muted">{[...waits].join(" · ") || "for the other branches"}</p>
            </li>
          );
        })}
      </ul>
      {waiting.length > MOST && <p className="muted">And {waiting.length - MOST} more.</p>}
    </Section>
  );
}

export function Situations() {
  const situations = useRun((run) => run.desk?.situations) ?? [];
  if (situations.length === 0) return null;
  return (
    <Section title="Situations">
      <ul className="wrapping situations">
        {[...new Set(situations)].map((own) => (
          <li key={own}>{capitalised(own)}</li>
        ))}
      </ul>
    </Section>
  );
}
