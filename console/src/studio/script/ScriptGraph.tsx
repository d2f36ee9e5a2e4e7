// One script as a graph, on which edges are drawn by dragging.

import { type OnConnectEnd, Panel, useReactFlow } from "@xyflow/react";
import { useEffect, useMemo } from "react";
import { arrowEdge, boxNode, Flow } from "../../graph/Flow";
import { useProblems } from "../checking";
import { openDialog } from "../phrases/dialogs";
import { problemsIn, problemsOn } from "../play/files";
import { draw } from "./drawing";
import { EdgeDialog } from "./EdgeDialog";
import { type ArrowEdge, type BoxNode, SceneArrow, SceneBox } from "./GraphParts";
import type { Scene, Script } from "./scripts";
import { selectScene } from "./selection";

const NODE_TYPES = { box: SceneBox };
const EDGE_TYPES = { arrow: SceneArrow };
const FIT = { padding: "20px", maxZoom: 1.15 } as const;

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
    const { scene } = box;
    const own = scene ? problemsIn(problems, play, scene.line.number, scene.line.last) : [];
    return boxNode(box, { box, isSelected: scene === selected, problems: own, onAddEdge: addEdge });
  });
  const edges = arrows.map((arrow): ArrowEdge => {
    const { source, scene, edge } = arrow;
    const isFaulty = problemsOn(problems, play, edge.line).length > 0;
    const state = isFaulty ? "is-faulty" : scene === selected ? "is-awaited" : "";
    const onOpen = () => {
      selectScene(scene.name, Number(source));
      if (!play.isLibrary) openDialog(<EdgeDialog script={script} scene={scene} edge={edge} />);
    };
    return arrowEdge({ arrow, state, onOpen });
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
    <Flow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      extent={extent}
      fit={FIT}
      nodesConnectable={!play.isLibrary}
      connectOnClick={false}
      onConnectEnd={drop}
      onEdgeClick={(_, edge) => edge.data?.onOpen()}
    >
      <Fitting size={`${extent.width} ${extent.height}`} />
      {!play.isLibrary && (
        <Panel position="top-left" className="muted graph-tip">
          Drag from the ⊕ under a scene to where it leads, or to empty space for a new scene.
        </Panel>
      )}
    </Flow>
  );
}
