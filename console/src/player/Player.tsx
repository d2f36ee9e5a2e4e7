// A trainee's page: one character's world, goals and news.

import "./player.css";
import { CircleHelp, Hand } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Help } from "../controls/Help";
import { IconButton } from "../controls/IconButton";
import { Logo } from "../controls/Logo";
import { act } from "../controls/notify";
import { Section } from "../controls/Section";
import { type Shortcuts, useShortcuts } from "../controls/shortcuts";
import { Motion, Timer } from "../controls/Timer";
import type { Goal, Value } from "../generated/protocol";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import { CameraTools } from "../viewing/CameraTools";
import { CAMERA_KEYS } from "../viewing/camera";
import { OutcomeBanner, Proscenium } from "../viewing/Proscenium";
import { capitalised, kindInWords } from "../wording";
import { Goals, phrase } from "./Goals";
import { News } from "./News";
import { Slot } from "./Slot";

const halt = () => act({ type: "halt" });

export function Player() {
  const part = useRun((run) => run.part);
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  const [draft, setDraft] = useState<{ goal: Goal; args: Value[] } | null>(null);
  const [showsHelp, setShowsHelp] = useState(false);

  const actor = part?.actor ?? null;
  useEffect(() => useView.setState({ followed: actor, selected: actor }), [actor]);

  const keys: Shortcuts = useMemo(
    () => ({
      Playing: [
        { key: "G", does: "Go to the goals", run: () => document.querySelector<HTMLElement>(".goal")?.focus() },
        { key: "S", does: "Stop", run: halt },
        { key: "Escape", does: "Cancel", run: () => setDraft(null) },
        { key: "?", does: "This help", run: () => setShowsHelp(true) },
      ],
      Looking: CAMERA_KEYS,
    }),
    [],
  );
  useShortcuts(keys);

  const fill = (goal: Goal, args: Value[]) => {
    const isFull = args.length === goal.slots.length;
    setDraft(isFull ? null : { goal, args });
    if (isFull) void act({ type: "pursue", goal: goal.key, args }, phrase(goal, args));
  };

  return (
    <div className="player">
      <header>
        <Logo />
        <h1 className="clipped">{part ? `You are ${part.name}` : "Your part"}</h1>
        {part?.role && <span className="badge is-accent">{capitalised(kindInWords(part.role))}</span>}
        <span className="grows" />
        <Motion />
        <Timer />
        <IconButton icon={CircleHelp} label="Help" shortcut="?" onClick={() => setShowsHelp(true)} />
      </header>
      <main>
        <div className="toolbar">
          <CameraTools />
        </div>
        <Proscenium>
          {!isLive && <p className="banner is-caution">The trainer is going back over the run. Please wait.</p>}
          <OutcomeBanner />
        </Proscenium>
      </main>
      <aside aria-label="Your part">
        {draft ? (
          <Slot
            key={draft.args.length}
            {...draft}
            onFill={(value) => fill(draft.goal, [...draft.args, value])}
            onCancel={() => setDraft(null)}
          />
        ) : (
          <div className="tab-panel">
            <Section title="Now">
              <div className="row doing is-accent">
                <p className="grows">{part?.doing ?? "Your character is not in the run at this moment."}</p>
                <button type="button" title="Stop (S)" disabled={!isLive} onClick={halt}>
                  <Hand />
                  Stop
                </button>
              </div>
            </Section>
            <Goals goals={part?.goals ?? []} isDisabled={!isLive} onChoose={(goal) => fill(goal, [])} />
            <News />
          </div>
        )}
      </aside>
      {showsHelp && (
        <Help shortcuts={keys} onClose={() => setShowsHelp(false)}>
          You see only what your character sees or remembers. Press a goal, and click whom or where it is about. Your
          character finds the way, opens doors and queues without you.
        </Help>
      )}
    </div>
  );
}
