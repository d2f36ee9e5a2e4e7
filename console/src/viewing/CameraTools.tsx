// The camera, the level, names and following.

import { LocateFixed, Tag } from "lucide-react";
import { useShallow } from "zustand/react/shallow";
import { Segments } from "../controls/Segments";
import { useRun } from "../link/run";
import { headcounts } from "../stage/storeys";
import { useView } from "../stage/view";
import { setCamera, setLevel, subjectOf, toggleFollowing, toggleNames } from "./camera";

export function CameraTools() {
  const { camera, level, selected, followed, showsNames } = useView();
  const levels = useRun((run) => run.plan?.levels) ?? [];
  const counts = useRun(useShallow(({ frame }) => (frame && levels.length > 1 ? headcounts(levels, frame) : [])));
  const subject = useRun((run) => subjectOf(run, { selected, followed }));
  const name = useRun((run) => (subject === null ? undefined : run.cast.get(subject)?.name));
  const hint = (text: string) => (name ? text : "Click someone first");
  return (
    <>
      <Segments
        label="Camera"
        chosen={camera}
        onChoose={setCamera}
        segments={[
          { value: "plan", text: "2D", hint: "From above (1)" },
          { value: "model", text: "3D", hint: "In 3D (2)" },
          { value: "eyes", text: "Eyes", hint: hint(`Through the eyes of ${name} (3)`), isDisabled: !name },
        ]}
      />
      {levels.length > 1 && (
        <select
          aria-label="Level"
          title="The level, and how many are on it"
          value={level}
          onChange={({ target }) => setLevel(target.value === "all" ? "all" : Number(target.value))}
        >
          <option value="all">All levels</option>
          {levels.map(({ number }, index) => (
            <option key={number} value={index}>
              Level {number} ({counts[index] ?? 0})
            </option>
          ))}
        </select>
      )}
      <button type="button" aria-label="Names" title="Show names (N)" aria-pressed={showsNames} onClick={toggleNames}>
        <Tag />
        <span className="if-room">Names</span>
      </button>
      <button
        type="button"
        aria-label="Follow"
        title={hint(`Follow ${name} (F)`)}
        disabled={subject === null}
        aria-pressed={subject !== null && subject === followed}
        onClick={toggleFollowing}
      >
        <LocateFixed />
        <span className="if-room">Follow</span>
      </button>
    </>
  );
}
