// Whether a scene is plain, a fork or a join, and whether it is a checkpoint.

import { Segments } from "../../controls/Segments";
import { capitalised } from "../../wording";
import { folded } from "../play/words";
import { type Heading, isCalled, type Script, SHAPES, type Shape } from "./scripts";

interface Props {
  script: Script;
  heading: Heading;
  onChange: (heading: Heading) => void;
}

const MEANINGS: Record<Shape, string> = {
  scene: "Only the first of its ways on to come about is taken.",
  fork: "Every one of its ways on is taken, each as a branch.",
  join: "The branches of a fork meet here.",
};

export function ShapeFields({ script, heading, onChange }: Props) {
  const forks = script.scenes.filter((own) => own.shape === "fork" && !isCalled(own, heading.name));
  const fork = heading.fork || folded(forks.at(-1)?.name ?? "");
  const segments = SHAPES.map((value) => {
    const isDisabled = value === "join" && !fork;
    return { value, text: capitalised(value), isDisabled, hint: isDisabled ? "Add a fork first" : MEANINGS[value] };
  });
  return (
    <div className="section">
      <div className="fields">
        <Segments
          label="Sort of scene"
          segments={segments}
          chosen={heading.shape}
          onChoose={(shape) => onChange({ ...heading, shape, fork })}
        />
        <label title="A run can be taken back to this moment">
          <input
            type="checkbox"
            checked={heading.isCheckpoint}
            onChange={({ target }) => onChange({ ...heading, isCheckpoint: target.checked })}
          />
          Checkpoint
        </label>
      </div>
      <p className="muted">{MEANINGS[heading.shape]}</p>
      {heading.shape === "join" && (
        <div className="row">
          <select
            aria-label="Waits for"
            value={String(heading.awaitsAll)}
            onChange={({ target }) => onChange({ ...heading, awaitsAll: target.value === "true" })}
          >
            <option value="true">After all branches of</option>
            <option value="false">After any branch of</option>
          </select>
          <select
            aria-label="Its fork"
            value={fork}
            onChange={({ target }) => onChange({ ...heading, fork: target.value })}
          >
            {[...new Set([...forks.map((own) => folded(own.name)), fork])].map((name) => (
              <option key={name} value={name}>
                {capitalised(name)}
              </option>
            ))}
          </select>
        </div>
      )}
    </div>
  );
}
