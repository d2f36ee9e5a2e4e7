// Goes from one editor to another.

import type { Place } from "../generated/editing";
import { named, textOf, useDocuments } from "./documents";
import { EDITORS, type Tab, useStudio } from "./tabs";

export { type Tab, useStudio } from "./tabs";

export function goTo(tab: Tab): void {
  useStudio.setState({ isEditing: true, tab, revealed: null });
}

export function goToDesk(): void {
  useStudio.setState({ isEditing: false, revealed: null });
}

/** Shows the text itself, even of the plan or the cast. */
export function revealText(place: Place): void {
  useStudio.setState({ isEditing: true, tab: "Text", file: place.file, revealed: { ...place } });
}

/** Goes to the editor for that file, at that place. */
export function reveal(place: Place): void {
  const tab = EDITORS[named(useDocuments.getState().documents, place.file)?.job ?? "play"];
  if (tab === "Text") revealText(place);
  else useStudio.setState({ isEditing: true, tab, revealed: { ...place } });
}

export function revealLine(file: string, line: number): void {
  const lines = textOf(file).split("\n", line);
  const to = lines.join("\n").length;
  const from = to - (lines.at(-1) ?? "").trimStart().length;
  revealText({ file, line, from, to: from });
}

export function placeAt(file: string, from: number, to = from): Place {
  return { file, line: textOf(file).slice(0, from).split("\n").length, from, to };
}
