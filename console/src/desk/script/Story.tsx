// All that has happened on the branch. A click on a line reviews its moment.

import { useMemo, useState } from "react";
import { Rows } from "../../controls/Rows";
import { Search } from "../../controls/Search";
import { Segments } from "../../controls/Segments";
import type { Line } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { capitalised, matches, mmss } from "../../wording";
import { isLandmark } from "../time/landmarks";
import { seek } from "../time/travel";
import { useCountSoFar } from "./scenes";

const FILTERS = {
  All: () => true,
  Main: isLandmark,
  Speech: (line: Line) => line.kind === "said",
};
type Filter = keyof typeof FILTERS;

export function Story() {
  const story = useRun((run) => run.story);
  const [sought, setSought] = useState("");
  const [filter, setFilter] = useState<Filter>("All");
  const lines = useMemo(() => {
    const kept = story.filter(FILTERS[filter]);
    return sought ? kept.filter((own) => matches(own.text, sought)) : kept;
  }, [story, filter, sought]);
  const count = useCountSoFar(lines);
  const nextS = lines[count]?.time_s ?? Number.POSITIVE_INFINITY;
  return (
    <div className="rows-with-tools">
      <Search label="Search the story" value={sought} onSeek={setSought} />
      <Segments
        label="Which lines"
        segments={(Object.keys(FILTERS) as Filter[]).map((value) => ({ value, text: value }))}
        chosen={filter}
        onChoose={setFilter}
      />
      {lines.length === 0 && <p className="muted">Nothing of the kind has happened yet.</p>}
      <Rows label="Story" items={lines} keepsTo={count - 1}>
        {(line) => (
          <button
            type="button"
            className={`line quiet ${isLandmark(line) ? "is-landmark" : ""} ${line.time_s >= nextS ? "is-ahead" : ""}`}
            onClick={() => seek(line.time_s)}
          >
            <time>{mmss(line.time_s)}</time>
            <span>{capitalised(line.text)}</span>
          </button>
        )}
      </Rows>
    </div>
  );
}
