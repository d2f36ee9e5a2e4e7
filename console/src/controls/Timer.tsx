// The time that is shown, and whether it is moving.

import { History, Pause, Play } from "lucide-react";
import { useRun } from "../link/run";
import { mmss } from "../wording";

export function Timer() {
  const time = useRun((run) => (run.clock ? mmss(run.clock.time_s) : "--:--"));
  return (
    <time className="timer" role="timer">
      {time}
    </time>
  );
}

export function Motion() {
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  const speed = useRun((run) => (run.clock?.is_playing ? run.clock.speed : 0));
  const Icon = isLive ? (speed ? Play : Pause) : History;
  return (
    <span className={`badge ${isLive ? (speed ? "is-safe" : "") : "is-caution"}`}>
      <Icon />
      {isLive ? (speed ? "Live" : "Paused") : "Replay"}
      {speed !== 0 && speed !== 1 && ` ${speed}×`}
    </span>
  );
}
