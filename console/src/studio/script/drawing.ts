// Where each scene, ending and edge of a script is drawn.

import { boxWidth, layOut, type Point, type Route, type Size } from "../../graph/layout";
import { type Edge, ENDINGS, isCalled, type Scene, type Script } from "./scripts";

/** A scene, or else an ending, which `isSpare` while nothing leads to it. */
export interface Box extends Point, Size {
  id: string;
  name: string;
  scene: Scene | null;
  isSpare: boolean;
}

export interface Arrow extends Route {
  id: string;
  source: string;
  target: string;
  scene: Scene;
  edge: Edge;
}

const [SCENE_HEIGHT, ENDING_HEIGHT, GAP, RANK_GAP] = [40, 32, 16, 30];
const LONGEST_LABEL = 56;

function labelOf({ cue, choice }: Edge): string {
  const text = choice === null ? cue || "then" : `“${choice}”`;
  return text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
}

export function draw({ play, scenes }: Script): { boxes: Box[]; arrows: Arrow[]; extent: Size } {
  const idOf = (to: string) => {
    const index = scenes.findIndex((own) => isCalled(own, to));
    return index >= 0 ? String(index) : ENDINGS.find((own) => own === to);
  };
  const links = scenes.flatMap((scene, from) =>
    scene.edges.flatMap((edge, index) => {
      const target = idOf(edge.to);
      return target ? [{ id: `${from}-${index}`, source: String(from), target, text: labelOf(edge), scene, edge }] : [];
    }),
  );
  const endings = ENDINGS.map((name) => {
    const isSpare = !links.some(({ target }) => target === name);
    return { id: name, name, scene: null, isSpare, width: boxWidth(name), height: ENDING_HEIGHT };
  });
  const nodes = scenes.map((scene, index) => {
    const { name } = scene;
    return { id: String(index), name, scene, isSpare: false, width: boxWidth(name) + 2 * GAP, height: SCENE_HEIGHT };
  });
  const { boxes, arrows, extent } = layOut([...nodes, ...endings.filter((own) => !own.isSpare)], links, RANK_GAP);

  // The spare endings wait in a row underneath, for an edge to be dragged to them.
  const spare = endings.filter((own) => own.isSpare && !play.isLibrary);
  const widthOf = (some: Size[]) => some.reduce((sum, own) => sum + own.width + GAP, 0);
  const left = (extent.width - widthOf(spare) + GAP) / 2;
  const row = spare.map((own, index) => ({
    ...own,
    x: left + widthOf(spare.slice(0, index)),
    y: extent.height + RANK_GAP,
  }));
  return { boxes: [...boxes, ...row], arrows, extent };
}
