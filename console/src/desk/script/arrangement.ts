// Where each scene, ending and edge of a running script is drawn.

import type { Edge, Scene, Script } from "../../generated/protocol";
import { boxWidth, layOut, type Point, type Route, type Size } from "../../graph/layout";

/** A scene, or one of the ways in which a script ends. Its point is its top left corner. */
export interface Box extends Point, Size {
  id: string;
  name: string;
  scene: Scene | null;
}

export interface Arrow extends Route {
  id: string;
  from: Scene;
  source: string;
  target: string;
  edge: Edge;
}

export function arrange(script: Script): { boxes: Box[]; arrows: Arrow[]; extent: Size } {
  const links = script.scenes.flatMap((from) =>
    from.edges.map((edge, index) => {
      const to = edge.to.type === "scene" ? String(edge.to.scene) : edge.to.type;
      const text = edge.choice ?? (edge.cue === "then" ? "" : edge.cue);
      return { id: `${from.id}-${index}`, source: String(from.id), target: to, text, from, edge };
    }),
  );
  const endings = new Set(links.filter((own) => own.edge.to.type !== "scene").map((own) => own.target));
  const nodes = [
    ...script.scenes.map((scene) => ({ id: String(scene.id), name: scene.name, scene })),
    ...[...endings].map((id) => ({ id, name: id, scene: null })),
  ];
  return layOut(
    nodes.map((node) => ({ ...node, width: boxWidth(node.name), height: 32 })),
    links,
  );
}
