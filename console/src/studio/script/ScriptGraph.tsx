// One script as a graph, on which edges are drawn by dragging.

import "@xyflow/react/dist/base.css";
import "../../desk/script/graph.css";
import { Controls, MarkerType, type Node, type OnConnectEnd, Panel, ReactFlow, useReactFlow } from "@xyflow/react";
import { useEffect, useMemo } from "react";
import { useProblems } from "../answers";
import { openDialog } from "../phrases/dialogs";
import { problemsIn, problemsOn } from "../play/files";
import { draw } from "./drawing";
import { EdgeDialog } from "./EdgeDialog";
import { type ArrowEdge, type BoxNode, SceneArrow, SceneBox } from "./GraphParts";
import type { Scene, Script } from "./scripts";
import { selectScene } from "./selection";

const NODE_TYPES = { box: SceneBox, sheet: () => null };
const EDGE_TYPES = { arrow: SceneArrow };
const FIT = { padding: "20px", maxZoom: 1.15 } as const;
const COLOURS: Record<string, string> = { "": "#7d8896", "is-awaited": "#0b5cad", "is-faulty": "#b3261e" };

/** Brings the whole into view whenever its size changes. */
function Fitting({ size }: { size: string }) {
  const { fitView } = useReactFlow();
  useEffect(() => {
    if (size) fitView(FIT);
  }, [size, fitView]);
  return null;
}

export function ScriptGraph({ script, selected }: { script: Script; selected: Scene | undefined }) {
  const { play } = script;
  const { boxes, arrows, extent } = useMemo(() => draw(script), [script]);
  const problems = useProblems();

  const addEdge = (scene: Scene, to?: string) => {
    selectScene(scene.name, script.scenes.indexOf(scene));
    openDialog(<EdgeDialog script={script} scene={scene} to={to} />);
  };
  const nodes = boxes.map((box): BoxNode => {
    const { id, x, y, width, height, scene } = box;
    const own = scene ? problemsIn(problems, play, scene.line.number, scene.line.last) : [];
    const data = { box, isSelected: scene === selected, problems: own, onAddEdge: addEdge };
    return { id, type: "box", position: { x, y }, width, height, measured: { width, height }, data };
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
    const { id, source, target, scene, edge } = arrow;
    const isFaulty = problemsOn(problems, play, edge.line).length > 0;
    const state = isFaulty ? "is-faulty" : scene === selected ? "is-awaited" : "";
    const markerEnd = {
      type: MarkerType.ArrowClosed,
      color: COLOURS[state],
      markerUnits: "userSpaceOnUse",
      width: 22,
      height: 22,
    };
    const onOpen = () => {
      selectScene(scene.name, Number(source));
      if (!play.isLibrary) openDialog(<EdgeDialog script={script} scene={scene} edge={edge} />);
    };
    return { id, type: "arrow", source, target, markerEnd, data: { arrow, state, onOpen } };
  });

  // The whole of a box takes the drop, and not just a handle on it.
  const drop: OnConnectEnd = (event, { fromNode }) => {
    const { clientX, clientY } = "changedTouches" in event ? (event.changedTouches[0] as Touch) : event;
    const under = document.elementFromPoint(clientX, clientY);
    const scene = script.scenes[Number(fromNode?.id)];
    if (!scene || !under?.closest(".react-flow")) return;
    const id = under.closest<HTMLElement>(".react-flow__node")?.dataset.id;
    // The click that ends the drag would close a dialog that was open by then.
    setTimeout(() => addEdge(scene, boxes.find((own) => own.id === id)?.name));
  };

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
      nodesConnectable={!play.isLibrary}
      nodesFocusable={false}
      edgesFocusable={false}
      connectOnClick={false}
      deleteKeyCode={null}
      panActivationKeyCode={null}
      onConnectEnd={drop}
      onEdgeClick={(_, edge) => edge.data?.onOpen()}
    >
      <Fitting size={`${extent.width} ${extent.height}`} />
      <Controls showInteractive={false} fitViewOptions={FIT} />
      {!play.isLibrary && (
        <Panel position="top-left" className="muted graph-tip">
          Drag from the ⊕ under a scene to where it leads, or to empty space for a new scene.
        </Panel>
      )}
    </ReactFlow>
  );
}
