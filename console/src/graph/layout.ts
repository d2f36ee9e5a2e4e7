// Lays a graph out from the top down.

import { Graph, layout } from "@dagrejs/dagre";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** An edge between the nodes with those ids, and the words on it. */
interface Link {
  id: string;
  source: string;
  target: string;
  text: string;
}

export interface Route {
  points: Point[];
  label: Point & { text: string; width: number };
}

/** In pixels before the graph is scaled. graph.css sets type to fit them. */
const LETTER = 7;
const LINE = 15;
const WIDEST_LABEL = 135;

export const boxWidth = (name: string): number => 56 + 8.5 * name.length;

/** Gives each node its top left corner, and each link its route. */
export function layOut<N extends Size & { id: string }, L extends Link>(nodes: N[], links: L[], ranksep = 22) {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ ranksep, nodesep: 22, edgesep: 12 });
  for (const { id, width, height } of nodes) graph.setNode(id, { width, height });
  for (const { id, source, target, text } of links) {
    const length = text ? LETTER * text.length + 8 : 0;
    const [width, height] = [Math.min(length, WIDEST_LABEL), LINE * Math.ceil(length / WIDEST_LABEL)];
    graph.setEdge(source, target, { width, height, labelpos: "c" }, id);
  }
  layout(graph);

  const boxes = nodes.map((node): N & Point => {
    const { x, y } = graph.node(node.id);
    return { ...node, x: x - node.width / 2, y: y - node.height / 2 };
  });
  const arrows = links.map((link): L & Route => {
    const { points, x, y, width } = graph.edge(link.source, link.target, link.id);
    return { ...link, points, label: { x, y, text: link.text, width } };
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
