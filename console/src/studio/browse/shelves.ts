// What is chosen in the browser, which outlasts a visit to another editor.

import { create } from "zustand";
import type { Sort } from "../../generated/editing";
import type { Item } from "./relations";

/** In the order in which they are listed. */
export const SHELVES = new Map<Sort, string>([
  ["script", "Scripts"],
  ["scene", "Scenes"],
  ["situation", "Situations"],
  ["objective", "Objectives"],
  ["kind", "Kinds"],
  ["quality", "Qualities"],
  ["role", "Roles"],
  ["model", "Models"],
  ["goal", "Goals"],
  ["action", "Actions"],
  ["concept", "Concepts"],
  ["fact", "Facts"],
  ["activity", "Activities"],
  ["feeling", "Feelings"],
  ["thing", "Places and people"],
  ["setting", "Settings"],
  ["library", "Libraries"],
]);

interface Browsing {
  shelf: Sort;
  sought: string;
  showsLibrary: boolean;
  /** The keys of what has been looked at, the present one last. */
  trail: string[];
}

export const useBrowsing = create<Browsing>(() => ({ shelf: "script", sought: "", showsLibrary: true, trail: [] }));

export function lookAt({ key, sort }: Item): void {
  useBrowsing.setState(({ trail }) => ({ shelf: sort, trail: trail.at(-1) === key ? trail : [...trail, key] }));
}

export function goBack(): void {
  useBrowsing.setState(({ trail }) => ({ trail: trail.slice(0, -1) }));
}
