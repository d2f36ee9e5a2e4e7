// Doors, flames, and the signs that are drawn on the floor. Each is 1 across.

import type { Model } from "../batch";
import { box, drum, ring, unlit } from "../shapes";

/** From its hinge along `x`. */
export const leaf: Model = () => [box("tint", [1, 1, 1], [0.5, 0, 0.5])];
export const mat: Model = () => [unlit(box("tint", [1, 1, 0.02], [0, 0, 0.03]))];
export const disc: Model = () => [ring("tint", 0, 1, 0.05)];
export const ripple: Model = () => [ring("tint", 0.93, 1, 0.05, 32)];
export const halo: Model = () => [ring("#fff", 0.72, 0.8, 0.09, 32), ring("tint", 0.8, 1, 0.09, 32)];

export const flame: Model = () => [
  unlit(drum("#e8490f", [1, 1, 0.55], [0, 0, 0.275], 0.62, 7)),
  unlit(drum("#ff9214", [0.62, 0.62, 0.3], [0, 0, 0.7], 0.55, 7)),
  unlit(drum("#ffe066", [0.34, 0.34, 0.35], [0, 0, 1.025], 0, 7)),
];
