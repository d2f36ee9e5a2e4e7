// Things, by their kind. Each is in metres, unless it `fills` the size that the thing has.

import type { Model } from "../batch";
import { ball, box, drum, type Piece, pair, ring, unlit } from "../shapes";
import { car } from "./bodies";

export interface Prop {
  model: Model;
  fills?: boolean;
  /** From above, it is drawn no smaller than a few pixels. This is how wide it really is. */
  width_m?: number;
}

const [RED, WOOD, LEAF, INK] = ["#d62f21", "#b98d5f", "#3f8f55", "#1d2733"];

const fir = (x: number, y: number, high: number): Piece[] => [
  drum("#6b4f36", [0.2, 0.2, 0.5], [x, y, 0.25]),
  drum(LEAF, [0.6 * high, 0.6 * high, high], [x, y, 0.4 + high / 2], 0, 7),
];

const legs = (across: number, along: number, high: number): Piece[] =>
  pair((end) => pair((side) => box("#59636f", [0.05, 0.05, high], [(along / 2) * end, (across / 2) * side, high / 2])));

const seat: Model = () => [
  box(WOOD, [0.45, 0.45, 0.05], [0, 0, 0.42]),
  box(WOOD, [0.05, 0.45, 0.45], [-0.2, 0, 0.67]),
  ...legs(0.38, 0.38, 0.4),
];

const litter: Model = () => [
  box("#f08c1e", [1.9, 0.5, 0.06], [0, 0, 0.1]),
  ...pair((side) => box(INK, [2.2, 0.04, 0.05], [0, 0.27 * side, 0.1])),
];

export const PROPS: Record<string, Prop> = {
  Car: { model: car, fills: true },
  Tree: {
    model: () => [
      drum("#6b4f36", [0.4, 0.4, 2.6], [0, 0, 1.3], 0.7),
      ball(LEAF, [2.2, 2.2, 2], [0, 0, 3.4]),
      ball("#58a86b", [1.4, 1.4, 1.3], [0.35, -0.3, 4.2]),
    ],
  },
  Forest: { model: () => [...fir(-0.5, -0.3, 1.9), ...fir(0.55, -0.35, 1.5), ...fir(0, 0.55, 2.2)], width_m: 1.4 },
  Quarry: {
    model: () => [ball("#8b929b", [1.5, 1.3, 1.6], [-0.2, 0, 0], 5), ball("#aab0b7", [1, 1, 1], [0.6, -0.4, 0], 5)],
    width_m: 1.4,
  },
  Field: {
    model: () => [-0.6, -0.2, 0.2, 0.6].map((y) => box("#dcb53f", [1.6, 0.3, 0.35], [0, y, 0.18])),
    width_m: 1.4,
  },
  Site: {
    model: () => [box("#f3ead7", [1.4, 1.4, 0.9], [0, 0, 0.45]), drum("#b5533c", [2, 2, 0.7], [0, 0, 1.25], 0, 8)],
    width_m: 1.4,
  },
  Couch: { model: () => [box("#7fb3c9", [0.65, 1.5, 0.14], [0, 0, 0.6]), ...legs(1.35, 0.5, 0.55)] },
  Counter: { model: () => [box(WOOD, [0.5, 1.3, 0.06], [0, 0, 0.8]), box("#e2d4bf", [0.4, 1.2, 0.78], [0, 0, 0.39])] },
  Till: {
    model: () => [
      box("#59636f", [0.45, 0.55, 1.1], [0, 0, 0.55]),
      unlit(box("#9fd8f5", [0.3, 0.4, 0.04], [0, 0, 1.12])),
    ],
  },
  Seat: { model: seat, width_m: 0.45 },
  EvacuationChair: { model: () => seat().map((own) => ({ ...own, paint: "#f2c200" })), width_m: 0.45 },
  EvacuationSheet: { model: litter },
  Stretcher: { model: litter },
  Extinguisher: {
    model: () => [drum(RED, [0.2, 0.2, 0.5], [0, 0, 0.25]), box(INK, [0.14, 0.04, 0.1], [0.02, 0, 0.55])],
    width_m: 0.2,
  },
  Hose: { model: () => [drum(RED, [0.55, 0.55, 0.12], [0, 0, 0.06]), ring("#f3ead7", 0.15, 0.3, 0.125)], width_m: 0.5 },
  CallPoint: {
    model: () => [
      box(RED, [0.18, 0.18, 0.18], [0, 0, 1.15]),
      ...[0.19, 0.09].map((x) => unlit(box("#fff", [x, 0.28 - x, 0.07], [0, 0, 1.15]))),
    ],
    width_m: 0.2,
  },
  Sounder: {
    model: () => [ball(RED, [0.28, 0.28, 0.2], [0, 0, 2.1]), ball("#fff", [0.1, 0.1, 0.1], [0, 0, 2.19])],
    width_m: 0.28,
  },
  Sign: {
    model: () => [
      unlit(box("#0c8a4d", [0.2, 0.45, 0.22], [0, 0, 2.1])),
      unlit(box("#fff", [0.22, 0.25, 0.06], [0, 0, 2.1])),
    ],
    width_m: 0.35,
  },
  Ball: { model: () => [ball("tint", [0.3, 0.3, 0.3], [0, 0, 0.15])], width_m: 0.3 },
  Doll: {
    model: () => [drum("tint", [0.3, 0.3, 0.3], [0, 0, 0.15], 0.3), ball("#f0c9a8", [0.15, 0.15, 0.15], [0, 0, 0.36])],
    width_m: 0.3,
  },
  Hazard: {
    model: () => [drum("#f2c200", [0.8, 0.8, 0.8], [0, 0, 0.4], 0, 3), ring(INK, 0.85, 1, 0.05)],
    width_m: 0.8,
  },
  Obstacle: { model: () => [box("#b4aa9a", [1, 1, 1], [0, 0, 0.5])], fills: true },
  Thing: { model: () => [box("tint", [0.35, 0.35, 0.3], [0, 0, 0.15])], width_m: 0.35 },
};
