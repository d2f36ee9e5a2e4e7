// How the stage is being looked at. The stage and the panels round it both read and write this.

import { create } from "zustand";

export interface View {
  /** From above, in 3D, or through the eyes of whoever is followed. */
  camera: "plan" | "model" | "eyes";
  /** The index in the plan's `levels`, or all of them. */
  level: number | "all";
  /** The id of a thing or an actor. Clicking the stage sets it. */
  selected: number | null;
  /** The id of the actor whom the camera and the level keep to. Panning ends it. */
  followed: number | null;
  showsNames: boolean;
  /** While something is being pointed out, these stand out, and a click on one calls `pick` in place of selecting. */
  picking: { fits: ReadonlySet<number>; pick: (id: number) => void } | null;
}

export const useView = create<View>(() => ({
  camera: "plan",
  level: "all",
  selected: null,
  followed: null,
  showsNames: true,
  picking: null,
}));
