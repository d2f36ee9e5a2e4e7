// One script's scenes and edges, with where it has been and where it waits.

import "@xyflow/react/dist/base.css";
import "./graph.css";
import { Controls, MarkerType, type Node, ReactFlow } from "@xyflow/react";
import { Check, Flag, Play, X } from "lucide-react";
import { useMemo, useState } from "react";
import type { Script } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { capitalised } from "../../wording";
import { toggleGraph } from "../layout";
import { arrange } from "./arrangement";
import { type ArrowEdge, type BoxNode, SceneArrow, SceneBox } from "./GraphParts";
import { useSoFar } from "./scenes";

const NODE_TYPES = { box: SceneBox, sheet: () => null };
const EDGE_TYPES = { arrow: SceneArrow };
const FIT = { padding: 0.03, maxZoom: 1.4 };

function Graph({ script }: { script: Script }) {
  const { boxes, arrows, extent } = useMemo(() => arrange(script), [script]);
  const waiting = useRun((run) => run.desk?.waiting) ?? [];
  const passed = new Set(useSoFar("scene").map((own) => own.scene));

  const nodes = boxes.map((box): BoxNode => {
    const { id, x, y, width, height, scene } = box;
    const isNow = waiting.some((own) => own.scene === scene?.id);
    const progress = isNow ? "now" : scene && passed.has(scene.id) ? "passed" : "ahead";
    const size = { width, height };
    return { id, type: "box", position: { x, y }, ...size, measured: size, data: { box, progress } };
  });
  // The view is fitted to nodes alone, and labels reach out beyond the scenes.
  const sheet: Node = {
    id: "sheet",
    type: "sheet",
    position: { x: 0, y: 0 },
    ...extent,
    measured: extent,
    data: {},
    selectable: false,
  };
  const edges = arrows.map((arrow): ArrowEdge => {
    const isAwaited = waiting.some((own) => own.scene === arrow.from.id && own.cues.includes(arrow.edge.cue));
    const color = isAwaited ? "#0b5cad" : "#7d8896";
    const markerEnd = { type: MarkerType.ArrowClosed, color, markerUnits: "userSpaceOnUse", width: 22, height: 22 };
    const ends = { source: String(arrow.from.id), target: arrow.to };
    return { id: arrow.id, type: "arrow", ...ends, markerEnd, data: { arrow, isAwaited } };
  });
  return (
    <ReactFlow
      nodes={[sheet, ...nodes]}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      fitView
      fitViewOptions={FIT}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      panActivationKeyCode={null}
    >
      <Controls showInteractive={false} fitViewOptions={FIT} />
    </ReactFlow>
  );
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
