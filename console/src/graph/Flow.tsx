// A graph that is already laid out, to pan and to zoom: what the desk's scene graph and the editor's have in common.

import "@xyflow/react/dist/base.css";
import "./graph.css";
import {
  Controls,
  type Edge,
  type FitViewOptions,
  MarkerType,
  type Node,
  ReactFlow,
  type ReactFlowProps,
} from "@xyflow/react";
import { useMemo } from "react";
import type { Point, Size } from "./layout";

const COLOURS = { "": "#7d8896", "is-awaited": "#0b5cad", "is-faulty": "#b3261e" };

/** The class of an arrow and of its label. */
export type ArrowState = keyof typeof COLOURS;

export function boxNode<D>({ id, x, y, width, height }: Point & Size & { id: string }, data: D) {
  return { id, type: "box" as const, position: { x, y }, width, height, measured: { width, height }, data };
}

export function arrowEdge<D extends { arrow: Pick<Edge, "id" | "source" | "target">; state: ArrowState }>(data: D) {
  const { id, source, target } = data.arrow;
  const color = COLOURS[data.state];
  const markerEnd = { type: MarkerType.ArrowClosed, color, markerUnits: "userSpaceOnUse", width: 22, height: 22 };
  return { id, type: "arrow" as const, source, target, markerEnd, data };
}

interface Props<E extends Edge> extends ReactFlowProps<Node, E> {
  nodes: Node[];
  extent: Size;
  fit: FitViewOptions;
}

export function Flow<E extends Edge>({ nodes, nodeTypes, extent, fit, children, ...rest }: Props<E>) {
  // The view is fitted to nodes alone, and labels reach out beyond the scenes.
  const sheet: Node = { ...boxNode({ id: "sheet", x: 0, y: 0, ...extent }, {}), type: "sheet", selectable: false };
  const types = useMemo(() => ({ ...nodeTypes, sheet: () => null }), [nodeTypes]);
  return (
    <ReactFlow
      nodes={[sheet, ...nodes]}
      nodeTypes={types}
      fitView
      fitViewOptions={fit}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      {...rest}
    >
      <Controls showInteractive={false} fitViewOptions={fit} />
      {children}
    </ReactFlow>
  );
}
