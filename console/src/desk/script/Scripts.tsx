// Starts and stops the scenario's scripts, and those of the library.

import { Play, Square } from "lucide-react";
import { act } from "../../controls/notify";
import { Section } from "../../controls/Section";
import type { Script } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { capitalised } from "../../wording";

function ScriptEntry({ script: { name, scenes, is_main } }: { script: Script }) {
  const isRunning = useRun((run) => run.desk?.waiting.some((own) => scenes.some(({ id }) => id === own.scene)));
  return (
    <li className="row">
      <p className="grows">
        {capitalised(name)} {isRunning && <span className="badge is-safe">running</span>}
      </p>
      {isRunning ? (
        <button
          type="button"
          className="small dangerous"
          aria-label={`Stop ${name}`}
          title={is_main ? "Stopping the main script fails the run" : undefined}
          onClick={() => act({ type: "stop_script", name }, `Stopped: ${name}`)}
        >
          <Square />
          Stop
        </button>
      ) : (
        <button
          type="button"
          className="small"
          aria-label={`Start ${name}`}
          onClick={() => act({ type: "start_script", name }, `Started: ${name}`)}
        >
          <Play />
          Start
        </button>
      )}
    </li>
  );
}

function Shelf({ title, scripts }: { title: string; scripts: Script[] }) {
  const isLive = useRun((run) => run.clock?.is_live);
  if (scripts.length === 0) return null;
  return (
    <Section title={title}>
      <fieldset disabled={!isLive}>
        <ul className="scripts">
          {scripts.map((script) => (
            <ScriptEntry key={script.name} script={script} />
          ))}
        </ul>
      </fieldset>
    </Section>
  );
}

export function Scripts() {
  const scripts = useRun((run) => run.playbook?.scripts) ?? [];
  return (
    <>
      {scripts.length === 0 && <p className="muted">This scenario has no scripts. Give orders instead.</p>}
      <Shelf title="This scenario's" scripts={scripts.filter((own) => !own.is_library)} />
      <Shelf title="From the library" scripts={scripts.filter((own) => own.is_library)} />
    </>
  );
}
