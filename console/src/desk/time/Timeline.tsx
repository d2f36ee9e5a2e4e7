// The branch from its start to its end, with its landmarks. Dragging it reviews the past.

import { type KeyboardEvent, memo, useMemo, useState } from "react";
import { useRun } from "../../link/run";
import { capitalised, mmss } from "../../wording";
import { isLandmark, MARKS } from "./landmarks";
import { seek } from "./travel";

const TICKS_S = [15, 30, 60, 120, 300, 600, 1800, 3600];
const MOST_TICKS = 10;
/** Marks that are nearer than this share of the width are shown as one. */
const MARK_WIDTH = 0.024;
const MOST_IN_HINT = 6;
const KEY_STEPS_S: Record<string, number> = { ArrowLeft: -5, ArrowDown: -5, ArrowRight: 5, ArrowUp: 5 };

/** It grows by leaps, so that the marks stand still while the run goes on. */
function scaleFor(endS: number): { tickS: number; spanS: number } {
  const tickS = TICKS_S.find((own) => endS < own * MOST_TICKS) ?? 3600 * Math.ceil((endS + 1) / 3600 / MOST_TICKS);
  return { tickS, spanS: tickS * (endS < tickS * 8 ? 8 : MOST_TICKS) };
}

interface Mark {
  time_s: number;
  kind: string;
  text: string;
}

const rank = (mark: Mark): number => [...MARKS.keys()].indexOf(mark.kind);

function gathered(marks: Mark[], withinS: number): { lead: Mark; all: Mark[] }[] {
  const groups: { lead: Mark; all: Mark[] }[] = [];
  for (const mark of marks.sort((a, b) => rank(a) - rank(b))) {
    const near = groups.find(({ lead }) => Math.abs(lead.time_s - mark.time_s) < withinS);
    if (near) near.all.push(mark);
    else groups.push({ lead: mark, all: [mark] });
  }
  return groups;
}

const Marks = memo(({ spanS }: { spanS: number }) => {
  const story = useRun((run) => run.story);
  const bookmarks = useRun((run) => run.desk?.bookmarks);
  const landmarks = useMemo(() => story.filter(isLandmark), [story]);
  const marked = (bookmarks ?? []).map(({ time_s, label }) => ({ time_s, kind: "bookmark", text: label }));
  return gathered([...marked, ...landmarks], MARK_WIDTH * spanS).map(({ lead, all }) => {
    const Icon = MARKS.get(lead.kind);
    const lines = all.slice(0, MOST_IN_HINT).map((own) => `${mmss(own.time_s)} ${capitalised(own.text)}`);
    return (
      <button
        key={lead.time_s}
        type="button"
        className={`mark mark-${lead.kind}`}
        style={{ left: `${(100 * lead.time_s) / spanS}%` }}
        tabIndex={-1}
        aria-label={lines[0]}
        title={lines.join("\n")}
        onClick={() => seek(lead.time_s)}
      >
        {Icon && <Icon />}
      </button>
    );
  });
});

export function Timeline() {
  const clock = useRun((run) => run.clock);
  const [draggedS, setDraggedS] = useState<number | null>(null);
  const endS = clock?.end_s ?? 0;
  const timeS = draggedS ?? clock?.time_s ?? 0;
  const { tickS, spanS } = scaleFor(endS);
  const share = (ownS: number) => `${(100 * ownS) / spanS}%`;

  const drag = async (toS: number) => {
    setDraggedS(Math.max(0, Math.min(toS, endS)));
    await seek(toS);
    setDraggedS(null);
  };
  const press = (event: KeyboardEvent) => {
    const stepS = KEY_STEPS_S[event.key];
    if (!stepS) return;
    event.preventDefault();
    void drag(timeS + stepS);
  };
  const ticks = Array.from({ length: spanS / tickS + 1 }, (_, index) => index * tickS);
  return (
    <div className={`timeline ${clock?.is_live === false ? "is-replay" : ""}`}>
      <Marks spanS={spanS} />
      <div className="timeline-track">
        <span className="timeline-recorded" style={{ width: share(endS) }} />
        <span className="timeline-past" style={{ width: share(timeS) }} />
      </div>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={`${mmss(timeS)} of ${mmss(endS)}`}
        max={spanS}
        step={0.1}
        value={timeS}
        onChange={({ target }) => drag(target.valueAsNumber)}
        onKeyDown={press}
      />
      <div aria-hidden>
        {ticks.map((own) => (
          <time key={own} style={{ left: share(own) }}>
            {mmss(own)}
          </time>
        ))}
      </div>
    </div>
  );
}
