// What is open over and under the editors.

import { create } from "zustand";

interface Sheets {
  sheet: "conflict" | "unsaved" | "help" | null;
  showsProblems: boolean;
}

export const useSheets = create<Sheets>(() => ({ sheet: null, showsProblems: false }));

export const closeSheet = (): void => useSheets.setState({ sheet: null });
