// The simple shapes that everything on the stage is built of. A model faces `x`, and `z` is up.

import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  RingGeometry,
  SphereGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [number, number, number];

/** The parts of a body, as the shader numbers them. The left of a pair has that number, and the right the next. */
export const LIMB = { fixed: 0, torso: 1, head: 2, arm: 3, thigh: 5, shin: 7 } as const;

/** Paints that each instance gives a colour to. Any other is a CSS colour. */
const DYES: Record<string, [dye: number, shade: number]> = {
  tint: [1, 1],
  "dark tint": [1, 0.6],
  skin: [2, 1],
  hair: [3, 1],
};

export interface Piece {
  shape: BufferGeometry;
  paint: string;
  limb?: number;
  isUnlit?: boolean;
}

export function box(paint: string, size: Triple, at: Triple): Piece {
  return { paint, shape: new BoxGeometry(...size).translate(...at) };
}

export function ball(paint: string, size: Triple, at: Triple, sides = 10): Piece {
  const shape = new SphereGeometry(0.5, sides, Math.ceil(sides * 0.6)).rotateX(Math.PI / 2);
  return { paint, shape: shape.scale(...size).translate(...at) };
}

/** An upright cylinder, whose top is `taper` times as wide as its foot. */
export function drum(paint: string, size: Triple, at: Triple, taper = 1, sides = 10): Piece {
  const shape = new CylinderGeometry(taper / 2, 0.5, 1, sides).rotateX(Math.PI / 2);
  return { paint, shape: shape.scale(...size).translate(...at) };
}

export function wheel(paint: string, across: number, thick: number, at: Triple): Piece {
  return { paint, shape: new CylinderGeometry(across / 2, across / 2, thick, 12).translate(...at) };
}

/** It lies flat. With no hole it is a disc. */
export function ring(paint: string, hole: number, across: number, z: number, sides = 24): Piece {
  return { paint, isUnlit: true, shape: new RingGeometry(hole / 2, across / 2, sides).translate(0, 0, z) };
}

export function moved(piece: Piece, by: Triple, scale: Triple = [1, 1, 1]): Piece {
  return { ...piece, shape: piece.shape.scale(...scale).translate(...by) };
}

export function unlit(piece: Piece): Piece {
  return { ...piece, isUnlit: true };
}

/** Those to the left and the right. */
export function pair(make: (side: number) => Piece | Piece[]): Piece[] {
  return [1, -1].flatMap(make);
}

function filled(count: number, value: number[]): BufferAttribute {
  const array = new Float32Array(count * value.length);
  for (let index = 0; index < count; index++) array.set(value, index * value.length);
  return new BufferAttribute(array, value.length);
}

export function merged(pieces: Piece[]): BufferGeometry {
  const parts = pieces.map(({ shape, paint, limb = LIMB.fixed, isUnlit = false }) => {
    const count = shape.getAttribute("position").count;
    const [dye, shade] = DYES[paint] ?? [0, 1];
    shape.setAttribute("paint", filled(count, dye ? [shade, shade, shade] : new Color(paint).toArray()));
    shape.setAttribute("role", filled(count, [dye, limb, Number(isUnlit)]));
    return shape.deleteAttribute("uv").setIndex(shape.index ?? [...Array(count).keys()]);
  });
  return mergeGeometries(parts);
}
