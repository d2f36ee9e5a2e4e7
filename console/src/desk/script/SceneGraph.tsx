// One script's scenes and edges, with where it has been and where it waits.

import { Check, Flag, Play, X } from "lucide-react";
import { useMemo, useState } from "react";
import type { Script } from "../../generated/protocol";
import { arrowEdge, boxNode, Flow } from "../../graph/Flow";
import { useRun } from "../../link/run";
import { capitalised } from "../../wording";
import { toggleGraph } from "../layout";
import { arrange } from "./arrangement";
import { type ArrowEdge, type BoxNode, SceneArrow, SceneBox } from "./GraphParts";
import { useSoFar } from "./scenes";

const NODE_TYPES = { box: SceneBox };
const EDGE_TYPES = { arrow: SceneArrow };
const FIT = { padding: 0.03, maxZoom: 1.4 };

function Graph({ script }: { script: Script }) {
  const { boxes, arrows, extent } = useMemo(() => arrange(script), [script]);
  const waiting = useRun((run) => run.desk?.waiting) ?? [];
  const passed = new Set(useSoFar("scene").map((own) => own.scene));

  const nodes = boxes.map((box): BoxNode => {
    const { scene } = box;
    const isNow = waiting.some((own) => own.scene === scene?.id);
    const progress = isNow ? "now" : scene && passed.has(scene.id) ? "passed" : "ahead";
    return boxNode(box, { box, progress });
  });
  const edges = arrows.map((arrow): ArrowEdge => {
    const isAwaited = waiting.some((own) => own.scene === arrow.from.id && own.cues.includes(arrow.edge.cue));
    return arrowEdge({ arrow, state: isAwaited ? "is-awaited" : "" });
  });
  return <Flow nodes={nodes} edges={edges} nodeTypes={NODE_TYPES} edgeTypes={EDGE_TYPES} extent={extent} fit={FIT} />;
}

export function SceneGraph() {
  const scripts = useRun((run) => run.playbook?.scripts) ?? [];
  const [name, setName] = useState<string>();
  const script = scripts.find((own) => own.name === name) ?? scripts[0];
  return (
    <section className="graph" aria-label="Scene graph">
      <div className="toolbar">
        {script && (
          <select aria-label="Script" value={script.name} onChange={({ target }) => setName(target.value)}>
            {scripts.map((own) => (
              <option key={own.name} value={own.name}>
                {capitalised(own.name)}
              </option>
            ))}
          </select>
        )}
        <span className="badge is-accent">
          <Play /> waiting
        </span>
        <span className="badge">
          <Check /> passed
        </span>
        <span className="badge">
          <Flag /> checkpoint
        </span>
        <span className="toolbar-gap" />
        <button type="button" onClick={toggleGraph}>
          <X />
          Back to the stage
        </button>
      </div>
      <div className="graph-canvas">
        {script ? (
          <Graph key={script.name} script={script} />
        ) : (
          <p className="curtain">This scenario has no scripts.</p>
        )}
      </div>
    </section>
  );
}
