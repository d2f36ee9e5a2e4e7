// What the trainer has in hand and in sight. None of it is in the files.

import { create } from "zustand";
import type { Point, Segment } from "./model/geometry";

export type ToolName =
  | "Select"
  | "Room"
  | "Wall"
  | "Door"
  | "Opening"
  | "Exit"
  | "Stairs"
  | "Lift"
  | "Zone"
  | "Refuge"
  | "Obstacle"
  | "Thing"
  | "Person"
  | "Scale"
  | "Slide";

export interface Corner {
  run: number;
  index: number;
}

export interface View {
  tool: ToolName;
  /** What each tool has been set to draw. */
  kinds: Partial<Record<ToolName, string>>;
  widthsM: Partial<Record<ToolName, number>>;
  /** The corners that have been clicked so far. */
  trail: Point[];
  /** Until one is chosen, it is the ground floor or the nearest to that. */
  level: number | null;
  /** Indices of features. */
  selection: number[];
  corner: Corner | null;
  /** The name of someone who is selected, in place of features. */
  person: string | null;
  isSnapping: boolean;
  /** Whose reach is shown. */
  body: string;
  pictureOpacity: number;
  isWelcomed: boolean;
  /** What a dialog is asking about. */
  asking: { type: "drawing" | "pdf"; file: File } | { type: "scale"; line: Segment } | null;
}

export const useView = create<View>(() => ({
  tool: "Select",
  kinds: {},
  widthsM: { Door: 1.2, Opening: 1.8, Exit: 1.2 },
  trail: [],
  level: null,
  selection: [],
  corner: null,
  person: null,
  isSnapping: true,
  body: "walking",
  pictureOpacity: 0.55,
  isWelcomed: false,
  asking: null,
}));

export function takeTool(tool: ToolName): void {
  useView.setState({ tool, trail: [], corner: null, isWelcomed: true });
}

export function select(selection: number[]): void {
  useView.setState({ selection, corner: null, person: null });
}

export function toggle(index: number): void {
  const { selection } = useView.getState();
  select(selection.includes(index) ? selection.filter((own) => own !== index) : [...selection, index]);
}

export function selectPerson(person: string): void {
  useView.setState({ selection: [], corner: null, person });
}

export function goToLevel(level: number, selection: number[] = []): void {
  useView.setState({ level, trail: [], selection, corner: null, person: null });
}

export function stopAsking(): void {
  useView.setState({ asking: null });
}
