// The foot of the desk: play, step, speed, the clock and the timeline.

import "./time.css";
import { BookmarkPlus, Pause, Play, StepBack, StepForward } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { act } from "../../controls/notify";
import { Motion, Timer } from "../../controls/Timer";
import { useRun } from "../../link/run";
import { open } from "../layout";
import { Timeline } from "./Timeline";
import { SPEEDS, stepBack, stepOn, togglePlaying } from "./travel";

export function Transport() {
  const isPlaying = useRun((run) => run.clock?.is_playing ?? false);
  const speed = useRun((run) => run.clock?.speed ?? 1);
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return (
    <footer className="transport">
      <div className="row transport-controls">
        <IconButton icon={StepBack} label="A second back" shortcut="," onClick={stepBack} />
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? "Pause" : "Play"}
          shortcut="Space"
          className="primary transport-play"
          onClick={togglePlaying}
        />
        <IconButton icon={StepForward} label="A second on" shortcut="." onClick={() => stepOn()} />
        <div className="transport-clock">
          <Timer />
          <Motion />
        </div>
        <select
          aria-label="Speed"
          title="Speed"
          value={speed}
          onChange={({ target }) => act({ type: "speed", factor: Number(target.value) })}
        >
          {speeds.map((own) => (
            <option key={own} value={own}>
              {own}×
            </option>
          ))}
        </select>
      </div>
      <Timeline />
      <button type="button" title="Bookmark this moment (B)" onClick={() => open("bookmarks")}>
        <BookmarkPlus />
        Bookmark
      </button>
    </footer>
  );
}
