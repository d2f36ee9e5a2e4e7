// It takes the place of the order bar while the past is shown, since the past cannot be changed.

import { GitBranchPlus, History, SkipForward } from "lucide-react";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";
import { goLive, takeOver } from "./travel";

export function ReviewBar() {
  const clock = useRun((run) => run.clock);
  if (!clock) return null;
  const isAtEnd = clock.time_s >= clock.end_s;
  return (
    <section className="review-bar row is-caution" aria-label="Reviewing">
      <History />
      <p className="grows">
        <strong>Reviewing</strong>{" "}
        {isAtEnd ? "the end of a recording" : `${mmss(clock.time_s)} of ${mmss(clock.end_s)}`}
      </p>
      <button type="button" className="primary" title="Begin a new branch at this moment (T)" onClick={takeOver}>
        <GitBranchPlus />
        Take over here
      </button>
      <button type="button" title="Go to the end of this branch (L)" disabled={isAtEnd} onClick={goLive}>
        <SkipForward />
        Back to live
      </button>
    </section>
  );
}
