// Which script and scene are being edited. It outlasts a change of tab.

import { create } from "zustand";
import { isCalled } from "./scripts";

export const PANELS = ["Scene", "Needs", "Objectives"] as const;

/** The index finds it again once it has been renamed. */
interface Chosen {
  name: string;
  index: number;
}

interface Selection {
  script: Chosen | null;
  scene: Chosen | null;
  panel: (typeof PANELS)[number];
}

export const useSelection = create<Selection>(() => ({ script: null, scene: null, panel: "Scene" }));

export function selectScript(name: string, index = 0): void {
  useSelection.setState({ script: { name, index }, scene: null });
}

export function selectScene(name: string, index = 0): void {
  useSelection.setState({ scene: { name, index }, panel: "Scene" });
}

export function chosenOf<T extends { name: string }>(all: T[], chosen: Chosen | null): T | undefined {
  return chosen ? (all.find((own) => isCalled(own, chosen.name)) ?? all[chosen.index]) : undefined;
}
