// How the scene graph's boxes and arrows are drawn.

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
import { Check, Play } from "lucide-react";
import type { ArrowState } from "../../graph/Flow";
import { curve } from "../../graph/layout";
import { SceneTitle } from "../../graph/SceneTitle";
import { capitalised } from "../../wording";
import { useLayout } from "../layout";
import type { Arrow, Box } from "./arrangement";

type Progress = "ahead" | "passed" | "now";
export type BoxNode = Node<{ box: Box; progress: Progress }, "box">;
export type ArrowEdge = Edge<{ arrow: Arrow; state: ArrowState }, "arrow">;

const PROGRESS: Record<Progress, string> = { ahead: "not reached", passed: "passed", now: "waiting" };

export function SceneBox({ data: { box, progress } }: NodeProps<BoxNode>) {
  const { scene, name } = box;
  return (
    <>
      <Handle type="target" position={Position.Top} />
      {scene ? (
        <button
          type="button"
          className={`graph-box is-${progress}`}
          aria-label={`${name}, ${PROGRESS[progress]}`}
          title={scene.directions.join("\n")}
          onClick={() => useLayout.setState({ source: scene.source })}
        >
          {progress === "now" && <Play />}
          {progress === "passed" && <Check />}
          <SceneTitle name={name} shape={scene.shape} isCheckpoint={scene.is_checkpoint} />
        </button>
      ) : (
        <span className={`graph-box graph-${name}`}>{capitalised(name)}</span>
      )}
      <Handle type="source" position={Position.Bottom} />
    </>
  );
}

export function SceneArrow({ data, markerEnd }: EdgeProps<ArrowEdge>) {
  if (!data) return null;
  const { points, label, edge } = data.arrow;
  const { state } = data;
  return (
    <>
      <BaseEdge className={`graph-arrow ${state}`} path={curve(points)} markerEnd={markerEnd} />
      {label.text && (
        <EdgeLabelRenderer>
          <span className={`graph-cue ${state}`} style={{ left: label.x, top: label.y, width: label.width }}>
            <span>{edge.choice === null ? label.text : `“${label.text}”`}</span>
          </span>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
