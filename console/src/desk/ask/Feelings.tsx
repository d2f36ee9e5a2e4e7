// An actor's emotions and the models that it behaves by, both of which the trainer can set.

import { act } from "../../controls/notify";
import { Section } from "../../controls/Section";
import type { Dossier } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { capitalised } from "../../wording";
import { Qualities } from "../direct/Qualities";

const OUTWARD = ["face", "posture", "gait"];

export function Feelings({ dossier: { id, name, qualities }, models }: { dossier: Dossier; models: string[] }) {
  const castings = useRun((run) => run.playbook?.castings) ?? [];
  const isLive = useRun((run) => run.clock?.is_live);
  const moderators = qualities.filter((own) => own.is_moderator);
  moderators.sort((a, b) => Number(b.name === "fear") - Number(a.name === "fear"));
  const outward = qualities.filter((own) => OUTWARD.includes(own.name)).map((own) => own.text);
  const cast = (data: FormData) => {
    const casting = String(data.get("casting"));
    void act({ type: "cast", actor: id, casting }, `${name} is cast as ${casting}`);
  };
  return (
    <>
      <Section title="Behaves as">
        <ul className="wrapping" aria-label="Models">
          {[...new Set(models)].map((model, index) => (
            <li key={model} className={`badge ${index === 0 ? "is-accent" : ""}`}>
              {model}
            </li>
          ))}
        </ul>
        <form className="row" action={cast}>
          <select className="grows" name="casting" aria-label="Model" required defaultValue="" disabled={!isLive}>
            <option value="">Another model or role…</option>
            {[...new Set(castings)].map((own) => (
              <option key={own} value={own}>
                {capitalised(own)}
              </option>
            ))}
          </select>
          <button type="submit" disabled={!isLive}>
            Switch
          </button>
        </form>
      </Section>
      <Section title="Emotions" aside={<span className="muted">{outward.join(", ")}</span>}>
        {moderators.length === 0 && <p className="muted">This scenario gives them none.</p>}
        <Qualities thing={id} qualities={moderators} />
      </Section>
    </>
  );
}
