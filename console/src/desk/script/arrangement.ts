// Lays one script out as a graph, from the top down.

import { Graph, layout } from "@dagrejs/dagre";
import type { Edge, Scene, Script } from "../../generated/protocol";

export interface Point {
  x: number;
  y: number;
}

/** A scene, or one of the ways in which a script ends. Its point is its top left corner. */
export interface Box extends Point {
  id: string;
  name: string;
  scene: Scene | null;
  width: number;
  height: number;
}

export interface Arrow {
  id: string;
  from: Scene;
  to: string;
  edge: Edge;
  points: Point[];
  label: Point & { text: string; width: number };
}

/** In pixels before the graph is scaled. graph.css sets type to fit them. */
const LETTER = 7;
const LINE = 15;
const WIDEST_LABEL = 135;

const target = ({ to }: Edge): string => (to.type === "scene" ? String(to.scene) : to.type);

export function arrange(script: Script): { boxes: Box[]; arrows: Arrow[]; extent: { width: number; height: number } } {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ ranksep: 22, nodesep: 22, edgesep: 12 });

  const edges = script.scenes.flatMap((from) =>
    from.edges.map((edge, index) => ({ id: `${from.id}-${index}`, from, to: target(edge), edge })),
  );
  const endings = new Set(edges.filter((own) => own.edge.to.type !== "scene").map((own) => own.to));
  const nodes = [
    ...script.scenes.map((scene) => ({ id: String(scene.id), name: scene.name, scene })),
    ...[...endings].map((id) => ({ id, name: id, scene: null })),
  ];
  for (const { id, name } of nodes) graph.setNode(id, { width: 56 + 8.5 * name.length, height: 32 });
  for (const { id, from, to, edge } of edges) {
    const text = edge.choice ?? (edge.cue === "then" ? "" : edge.cue);
    const length = text ? LETTER * text.length + 8 : 0;
    const [width, height] = [Math.min(length, WIDEST_LABEL), LINE * Math.ceil(length / WIDEST_LABEL)];
    graph.setEdge(String(from.id), to, { text, width, height, labelpos: "c" }, id);
  }
  layout(graph);

  const boxes = nodes.map((node) => {
    const { x, y, width, height } = graph.node(node.id);
    return { ...node, x: x - width / 2, y: y - height / 2, width, height };
  });
  const arrows = edges.map((own) => {
    const { points, x, y, text, width } = graph.edge(String(own.from.id), own.to, own.id);
    return { ...own, points, label: { x, y, text, width } };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { boxes, arrows, extent: { width, height } };
}

/** An SVG path from the first point to the last, which rounds off those between. */
export function curve(points: Point[]): string {
  const parts = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    if (!next) return `L${x},${y}`;
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return parts.join(" ");
}
