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
import { Check, Flag, GitFork, GitMerge, Play } from "lucide-react";
import { capitalised } from "../../wording";
import { useLayout } from "../layout";
import { type Arrow, type Box, curve } from "./arrangement";

export type Progress = "ahead" | "passed" | "now";
export type BoxNode = Node<{ box: Box; progress: Progress }, "box">;
export type ArrowEdge = Edge<{ arrow: Arrow; isAwaited: boolean }, "arrow">;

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
          {capitalised(name)}
          {scene.shape === "fork" && <GitFork className="graph-fork" />}
          {scene.shape === "join" && <GitMerge />}
          {scene.is_checkpoint && <Flag />}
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
  const state = data.isAwaited ? "is-awaited" : "";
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
