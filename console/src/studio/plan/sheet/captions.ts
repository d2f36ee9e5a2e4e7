// Chooses the names that there is room to show, and where each goes.

import type { Spot } from "../../../generated/editing";
import { boxInSight, type Camera, toScreen } from "../camera";
import { isInBox, lengthOf, middle, type Point, sizeOf, waistOf } from "../model/geometry";
import type { Piece } from "../model/storey";

interface Caption {
  key: string;
  text: string;
  sort: "place" | "zone" | "minor" | "person";
  at: Point;
  /** Below the point, in pixels. */
  drop: number;
  /** It is shown only at this scale or nearer. */
  leastPxPerM: number;
}

const LETTER_PX = 6.4;
const LINE_PX = 14;
const MOST = 400;
const MARKS_FROM_PX_PER_M = 12;
const THINGS_FROM_PX_PER_M = 34;

/** Where to put what is said of a feature. */
export function anchorOf({ form, runs, box }: Piece): Point {
  return middle(form === "polygon" ? waistOf(runs, box) : [box.min, box.max]);
}

function captionOf(piece: Piece): Caption[] {
  const { name: text, role, form, runs, box } = piece;
  const common = { key: String(piece.index), text, at: anchorOf(piece) };
  if (!text || (form === "line" && role !== "exit")) return [];
  if (form === "point") return [{ ...common, sort: "minor", drop: 17, leastPxPerM: THINGS_FROM_PX_PER_M }];
  if (form === "line") {
    return [{ ...common, sort: "minor", at: [common.at[0], box.min[1]], drop: 13, leastPxPerM: MARKS_FROM_PX_PER_M }];
  }
  const leastPxPerM = Math.max(
    (0.9 * text.length * LETTER_PX) / lengthOf(waistOf(runs, box)),
    LINE_PX / sizeOf(box)[1],
  );
  const sort = role === "solid" ? "minor" : role === "zone" || role === "refuge" ? "zone" : "place";
  return [{ ...common, sort, drop: 0, leastPxPerM }];
}

/** In the order of their claim to room. `found` are the rooms that the engine has found between walls. */
export function captionsOf(pieces: Piece[], found: Spot[], people: { name: string; at: Point }[]): Caption[] {
  const ofPieces = pieces.flatMap(captionOf);
  const spot = (sort: Caption["sort"], drop: number) => (own: { name: string; at: Point }, index: number) => {
    return { key: `${sort} ${index}`, text: own.name, sort, at: own.at, drop, leastPxPerM: MARKS_FROM_PX_PER_M };
  };
  return [
    ...ofPieces.filter((own) => own.sort !== "minor"),
    ...found.map(spot("zone", 0)),
    ...people.map(spot("person", -15)),
    ...ofPieces.filter((own) => own.sort === "minor"),
  ];
}

/** Those in sight that cover no other, at their pixels. The name of a place may step down a line. */
export function fitted(captions: Caption[], camera: Camera): (Caption & { px: Point })[] {
  const sight = boxInSight(camera);
  const shown: (Caption & { px: Point })[] = [];
  for (const caption of captions) {
    if (shown.length === MOST) break;
    if (camera.pxPerM < caption.leastPxPerM || !isInBox(sight, caption.at)) continue;
    const [x, y] = toScreen(camera, caption.at);
    const covers = (drop: number) =>
      shown.some(
        ({ px, text }) =>
          Math.abs(px[1] - y - drop) < LINE_PX - 1 &&
          Math.abs(px[0] - x) < ((text.length + caption.text.length) * LETTER_PX) / 2,
      );
    const drops = caption.drop === 0 && caption.sort !== "minor" ? [0, LINE_PX] : [caption.drop];
    const drop = drops.find((own) => !covers(own));
    if (drop !== undefined) shown.push({ ...caption, px: [x, y + drop] });
  }
  return shown;
}
