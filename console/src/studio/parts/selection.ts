// Which role, part and step are being edited, and what is being dragged. It outlasts a change of tab.

import { create } from "zustand";
import type { Phrase } from "../../generated/editing";
import type { Line } from "../play/outline";

export type Dragged = { columns: number[] } & ({ phrase: Phrase; isBlock: boolean } | { line: Line });

interface Selection {
  /** As `keyOf` gives it. */
  holder: string | null;
  /** Its place finds it again once its first line has been changed. */
  part: { id: string; file: string; line: number } | null;
  /** The number of a line. */
  step: number | null;
  dragged: Dragged | null;
}

export const useSelection = create<Selection>(() => ({ holder: null, part: null, step: null, dragged: null }));

export function selectPart(part: Selection["part"]): void {
  useSelection.setState({ part, step: null });
}

export function selectStep(step: number | null): void {
  useSelection.setState({ step });
}

export function drag(dragged: Dragged | null): void {
  useSelection.setState({ dragged });
}
