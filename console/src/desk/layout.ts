// What is open on the desk.

import { create } from "zustand";
import type { Source } from "../generated/protocol";

export type Sheet = "branches" | "recordings" | "links" | "bookmarks" | "help";

/** Something that the trainer is asked to point out. */
export type Errand = "fire" | "lock" | "add";

interface Layout {
  sheet: Sheet | null;
  source: Source | null;
  errand: Errand | null;
  showsGraph: boolean;
  /** The side panels are folded away. */
  isWide: boolean;
}

export const useLayout = create<Layout>(() => ({
  sheet: null,
  source: null,
  errand: null,
  showsGraph: false,
  isWide: false,
}));

export const open = (sheet: Sheet): void => useLayout.setState({ sheet });
export const closeSheet = (): void => useLayout.setState({ sheet: null });
export const toggleGraph = (): void => useLayout.setState((own) => ({ showsGraph: !own.showsGraph }));
export const toggleWide = (): void => useLayout.setState((own) => ({ isWide: !own.isWide }));
