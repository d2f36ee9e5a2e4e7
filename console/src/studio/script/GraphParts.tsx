// How the editor's scenes and edges are drawn.

import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
} from "@xyflow/react";
import { CircleX, Play, Plus, TriangleAlert } from "lucide-react";
import type { Problem } from "../../generated/editing";
import type { ArrowState } from "../../graph/Flow";
import { curve } from "../../graph/layout";
import { SceneTitle } from "../../graph/SceneTitle";
import { capitalised } from "../../wording";
import type { Arrow, Box } from "./drawing";
import type { Scene } from "./scripts";
import { selectScene } from "./selection";
import { ENDING_WORDS } from "./Targets";

export type BoxNode = Node<
  { box: Box; isSelected: boolean; problems: Problem[]; onAddEdge: (scene: Scene) => void },
  "box"
>;
export type ArrowEdge = Edge<{ arrow: Arrow; state: ArrowState; onOpen: () => void }, "arrow">;

function Trouble({ problems }: { problems: Problem[] }) {
  const isError = problems.some((own) => own.is_error);
  return (
    <span className={`graph-trouble ${isError ? "is-danger" : "is-caution"}`}>
      {isError ? <CircleX /> : <TriangleAlert />}
    </span>
  );
}

export function SceneBox({ data: { box, isSelected, problems, onAddEdge }, isConnectable }: NodeProps<BoxNode>) {
  const { id, scene, name, isSpare } = box;
  const remarks = problems.map((own) => capitalised(own.message));
  return (
    <>
      <Handle type="target" position={Position.Top} isConnectable={false} />
      {scene ? (
        <button
          type="button"
          className="graph-box"
          aria-pressed={isSelected}
          aria-description={remarks.join(". ") || undefined}
          title={[...remarks, ...scene.directions.map((own) => own.words)].join("\n")}
          onClick={() => selectScene(name, Number(id))}
        >
          {id === "0" && <Play />}
          <SceneTitle name={name} shape={scene.shape} isCheckpoint={scene.isCheckpoint} />
          {problems.length > 0 && <Trouble problems={problems} />}
        </button>
      ) : (
        <span className={`graph-box graph-${name} ${isSpare ? "is-spare" : ""}`} title={ENDING_WORDS[name]}>
          {capitalised(name)}
        </span>
      )}
      {scene && (
        <Handle
          type="source"
          position={Position.Bottom}
          className={isConnectable ? "graph-grip" : ""}
          isConnectable={isConnectable}
          title="Drag to where this scene leads"
          onClick={() => onAddEdge(scene)}
        >
          <Plus />
        </Handle>
      )}
    </>
  );
}

export function SceneArrow({ data, markerEnd }: EdgeProps<ArrowEdge>) {
  if (!data) return null;
  const { arrow, state, onOpen } = data;
  const { points, label, edge, scene } = arrow;
  return (
    <>
      <BaseEdge className={`graph-arrow ${state}`} path={curve(points)} markerEnd={markerEnd} />
      <EdgeLabelRenderer>
        <button
          type="button"
          className={`graph-cue nopan ${state}`}
          style={{ left: label.x, top: label.y, width: label.width }}
          tabIndex={-1}
          aria-label={`From ${scene.name}: ${edge.line.words}`}
          title={edge.line.words}
          onClick={onOpen}
        >
          <span>{label.text}</span>
        </button>
      </EdgeLabelRenderer>
    </>
  );
}
