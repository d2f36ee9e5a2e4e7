// A trainee's page: one character's world, goals and news.

import "./player.css";
import { CircleHelp } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Help } from "../controls/Help";
import { IconButton } from "../controls/IconButton";
import { Logo } from "../controls/Logo";
import { type Shortcuts, useShortcuts } from "../controls/shortcuts";
import { Motion, Timer } from "../controls/Timer";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import { CameraTools } from "../viewing/CameraTools";
import { CAMERA_KEYS } from "../viewing/camera";
import { OutcomeBanner, Proscenium } from "../viewing/Proscenium";
import { capitalised, kindInWords } from "../wording";
import { find, focusGoals, goBack } from "./choosing";
import { halt, Part } from "./Part";

export function Player() {
  const part = useRun((run) => run.part);
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  const selected = useView((view) => view.selected);
  const [showsHelp, setShowsHelp] = useState(false);

  const actor = part?.actor ?? null;
  useEffect(() => useView.setState({ followed: actor, selected: actor }), [actor]);

  useEffect(() => {
    // A click beside everything selects nothing.
    if (selected === null) useView.setState({ selected: actor });
  }, [selected, actor]);

  const keys: Shortcuts = useMemo(
    () => ({
      Playing: [
        { key: "G", does: "Go to the goals", run: focusGoals },
        { key: "/", does: "Find someone or something, for the goals about it", run: find },
        { key: "S", does: "Stop", run: halt },
        { key: "Escape", does: "Cancel, or go back to all the goals", run: goBack },
        { key: "?", does: "This help", run: () => setShowsHelp(true) },
      ],
      Looking: CAMERA_KEYS,
    }),
    [],
  );
  useShortcuts(keys);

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
        <Part />
      </aside>
      {showsHelp && (
        <Help shortcuts={keys} onClose={() => setShowsHelp(false)}>
          You see only what your character sees or remembers. Press a goal, and click whom or where it is about; or
          click first, to see the goals that fit. Your character finds the way, opens doors and queues without you.
        </Help>
      )}
    </div>
  );
}
