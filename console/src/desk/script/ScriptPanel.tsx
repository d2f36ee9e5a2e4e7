// The left of the desk: the choices, and beneath them how the script stands or has gone.

import "./script.css";
import { Diamond } from "lucide-react";
import { useState } from "react";
import { act } from "../../controls/notify";
import { Section } from "../../controls/Section";
import { Tabs } from "../../controls/Tabs";
import { useRun } from "../../link/run";
import { Objectives } from "./Objectives";
import { Checkpoints, Passed } from "./Passed";
import { Scripts } from "./Scripts";
import { Story } from "./Story";
import { Situations, WaitingScenes } from "./Waiting";

const TABS = ["Now", "Scenes", "Story", "Scripts"] as const;

function Choices() {
  const choices = useRun((run) => run.desk?.choices) ?? [];
  const isLive = useRun((run) => run.clock?.is_live);
  if (choices.length === 0) return null;
  return (
    <fieldset className="choices" disabled={!isLive}>
      <Section title="Your choice">
        {[...new Set(choices)].map((label) => (
          <button key={label} type="button" className="primary" onClick={() => act({ type: "choose", label })}>
            <Diamond />
            {label}
          </button>
        ))}
      </Section>
    </fieldset>
  );
}

export function ScriptPanel() {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Now");
  return (
    <aside aria-label="Script">
      <Choices />
      <Tabs label="The script" tabs={TABS} chosen={tab} onChoose={setTab}>
        {tab === "Now" && (
          <>
            <Objectives />
            <WaitingScenes />
            <Situations />
          </>
        )}
        {tab === "Scenes" && (
          <>
            <Checkpoints />
            <Passed />
          </>
        )}
        {tab === "Story" && <Story />}
        {tab === "Scripts" && <Scripts />}
      </Tabs>
    </aside>
  );
}
