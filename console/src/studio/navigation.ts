// Goes from one editor to another.

import type { Job, Place } from "../generated/editing";
import { named, useDocuments } from "./documents";
import { type Tab, useStudio } from "./tabs";

export { type Tab, useStudio } from "./tabs";

const EDITORS: Record<Job, Tab> = { plan: "Plan", cast: "Cast", manifest: "Text", play: "Text", library: "Text" };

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
