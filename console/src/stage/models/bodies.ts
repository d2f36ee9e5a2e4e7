// People, and what they ride in. A person is in metres, and the others fill a footprint of 1 by 1.

import type { Model } from "../batch";
import { ball, box, drum, LIMB, moved, type Piece, pair, ring, unlit, wheel } from "../shapes";

const INK = "#1d2733";
const STEEL = "#9aa5b1";

const on = (limb: number, ...pieces: Piece[]): Piece[] => pieces.map((own) => ({ ...own, limb }));

function wearing(...hat: Piece[]): Piece[] {
  return [
    ...on(
      LIMB.torso,
      drum("tint", [0.24, 0.33, 0.54], [0, 0, 1.13], 1.18, 8),
      ball("tint", [0.28, 0.48, 0.2], [0, 0, 1.39], 8),
    ),
    ...on(
      LIMB.head,
      ball("skin", [0.25, 0.23, 0.28], [0.01, 0, 1.61], 8),
      ...pair((side) => box(INK, [0.02, 0.03, 0.035], [0.12, 0.045 * side, 1.625])),
      ...hat,
    ),
    ...pair((side) => {
      const right = side < 0 ? 1 : 0;
      return [
        ...on(
          LIMB.arm + right,
          box("tint", [0.1, 0.085, 0.5], [0, 0.235 * side, 1.16]),
          box("skin", [0.08, 0.07, 0.1], [0, 0.235 * side, 0.86]),
        ),
        ...on(LIMB.thigh + right, box("dark tint", [0.15, 0.14, 0.46], [0, 0.085 * side, 0.69])),
        ...on(
          LIMB.shin + right,
          box("dark tint", [0.12, 0.12, 0.42], [0, 0.085 * side, 0.28]),
          box(INK, [0.23, 0.12, 0.08], [0.05, 0.085 * side, 0.04]),
        ),
      ];
    }),
  ];
}

const hair = () => ball("hair", [0.26, 0.255, 0.25], [-0.025, 0, 1.66], 8);
const person: Model = () => wearing(hair());
const capped: Model = () => wearing(hair(), drum("#fff", [0.19, 0.2, 0.08], [0, 0, 1.79], 1.1, 8));
const helmeted: Model = () =>
  wearing(ball("#ffd43b", [0.3, 0.28, 0.24], [0, 0, 1.71], 8), drum("#ffd43b", [0.4, 0.33, 0.02], [0, 0, 1.68]));

/** A hat tells kinds apart where colour cannot. */
export const COSTUMES: Record<string, Model> = {
  Firefighter: helmeted,
  Rescuer: helmeted,
  Staff: capped,
  Actor: person,
};

/** One of a crowd, from so far away that no limb would show. */
export const pawn: Model = () => [drum("tint", [0.44, 0.44, 1.7], [0, 0, 0.85], 0.9, 6)];

/** Under someone who is seen from above. It points the way that they face. */
export const token: Model = () => [
  ring("tint", 0, 0.6, 0.07, 16),
  ring(INK, 0.6, 0.68, 0.07, 16),
  moved(ring(INK, 0, 0.3, 0.06, 3), [0.33, 0, 0]),
];

export const wheelchair: Model = () => [
  box("#39424e", [0.45, 0.72, 0.06], [0.03, 0, 0.42]),
  box("#39424e", [0.05, 0.72, 0.5], [-0.2, 0, 0.68]),
  box(STEEL, [0.18, 0.6, 0.03], [0.4, 0, 0.04]),
  ...pair((side) => [
    wheel(INK, 0.56, 0.07, [-0.08, 0.46 * side, 0.28]),
    wheel(STEEL, 0.42, 0.09, [-0.08, 0.46 * side, 0.28]),
    wheel(INK, 0.13, 0.06, [0.28, 0.38 * side, 0.065]),
    box(STEEL, [0.22, 0.05, 0.04], [-0.31, 0.33 * side, 0.93]),
  ]),
];

export const bed: Model = () => [
  box(STEEL, [1, 0.96, 0.08], [0, 0, 0.44]),
  box("#fff", [0.96, 0.9, 0.14], [0, 0, 0.55]),
  box("tint", [0.58, 0.94, 0.34], [0.17, 0, 0.72]),
  ...pair((end) => [
    box("#6f7c8b", [0.025, 0.96, 0.55], [0.49 * end, 0, 0.7]),
    ...pair((side) => box(INK, [0.03, 0.06, 0.42], [0.42 * end, 0.4 * side, 0.21])),
  ]),
];

/** It is 1 high too. */
export const car: Model = () => [
  box("tint", [1, 0.96, 0.42], [0, 0, 0.39]),
  box("#2c3e50", [0.52, 0.86, 0.34], [-0.06, 0, 0.77]),
  box("tint", [0.38, 0.88, 0.06], [-0.07, 0, 0.97]),
  ...pair((side) => [
    unlit(box("#fff7d1", [0.02, 0.18, 0.12], [0.495, 0.33 * side, 0.5])),
    ...pair((end) => moved(wheel(INK, 1, 0.12, [0, 0, 0]), [0.31 * end, 0.45 * side, 0.22], [0.17, 1, 0.44])),
  ]),
];

const ship: Model = () => [
  box("tint", [0.8, 0.6, 0.3], [-0.2, 0, 0.15]),
  drum("tint", [1.1, 0.6, 0.3], [0.2, 0, 0.15], 1, 4),
  box("#f3ead7", [0.7, 0.42, 0.04], [-0.15, 0, 0.31]),
  box("#6b4f36", [0.05, 0.05, 0.9], [0, 0, 0.75]),
  box("#fff", [0.06, 0.7, 0.55], [0.05, 0, 0.85]),
];

/** Actors who are no people. Each is as high as it is wide. */
export const CRAFT: Record<string, Model> = { Ship: ship, Boat: ship, Vehicle: car };
