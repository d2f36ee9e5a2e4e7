// The scenes that have been entered, and the checkpoints to return to.

import { Flag, Undo2 } from "lucide-react";
import { keyed } from "../../controls/keyed";
import { Rows } from "../../controls/Rows";
import { Section } from "../../controls/Section";
import { capitalised, mmss } from "../../wording";
import { returnTo, seek } from "../time/travel";
import { useScenes, useSoFar } from "./scenes";
import { GraphButton } from "./Waiting";

const MOST_CHECKPOINTS = 50;

export function Checkpoints() {
  const checkpoints = useSoFar("checkpoint").slice(-MOST_CHECKPOINTS);
  const scenes = useScenes();
  if (checkpoints.length === 0) return null;
  return (
    <Section title="Checkpoints">
      <ul className="checkpoints">
        {keyed(checkpoints, (own) => own.time_s).map(([key, { time_s, scene, text }]) => (
          <li key={key} className="row">
            <Flag />
            <p className="grows">
              {capitalised(scenes.get(scene ?? -1)?.scene.name ?? text)} <time className="muted">{mmss(time_s)}</time>
            </p>
            <button type="button" className="small" title="Begin a new branch there" onClick={() => returnTo(time_s)}>
              <Undo2 />
              Return
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Passed() {
  const passed = useSoFar("scene");
  const scenes = useScenes();
  return (
    <div className="rows-with-tools">
      <Section title="Scenes passed" aside={<GraphButton />}>
        {passed.length === 0 && <p className="muted">No scene has been entered.</p>}
      </Section>
      <Rows label="Scenes passed" items={passed} keepsTo={passed.length - 1}>
        {({ time_s, scene, text }) => {
          const found = scenes.get(scene ?? -1);
          return (
            <button type="button" className="line quiet" title="Review this moment" onClick={() => seek(time_s)}>
              <time>{mmss(time_s)}</time>
              <span>
                {capitalised(found?.scene.name ?? text)} <span className="muted">{found?.script.name}</span>
              </span>
            </button>
          );
        }}
      </Rows>
    </div>
  );
}
