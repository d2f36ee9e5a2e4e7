// How far the player has got in choosing a goal. What it is to be about is whatever is selected on the stage.

import { flushSync } from "react-dom";
import { create } from "zustand";
import { act } from "../controls/notify";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import type { Entry } from "../viewing/roster";
import { type Draft, nextSlot, phrase } from "./drafts";

interface Choosing {
  draft: Draft | null;
  /** The subject is being looked for by name. */
  isFinding: boolean;
}

export const useChoosing = create<Choosing>(() => ({ draft: null, isFinding: false }));

export function useSubject(): Entry | undefined {
  const id = useView((view) => view.selected);
  return useRun(({ part, cast, things }) =>
    id === null || id === part?.actor ? undefined : (cast.get(id) ?? things.get(id)),
  );
}

export function focusGoals(): void {
  (document.querySelector<HTMLElement>(".goal") ?? document.querySelector<HTMLElement>(".goals-scope"))?.focus();
}

/** With no subject, the ring is round the player's own character. */
function settleOn(subject: number | null): void {
  useChoosing.setState({ draft: null, isFinding: false });
  useView.setState({ selected: subject ?? useRun.getState().part?.actor ?? null });
}

export function showGoalsAbout(subject: number | null): void {
  // What has the focus is about to go, and the goals must be on the page to take it.
  flushSync(() => settleOn(subject));
  focusGoals();
}

export function find(): void {
  useChoosing.setState({ draft: null, isFinding: true });
}

/** From a question to the list that it came from, and from there to all the goals. */
export function goBack(): void {
  const { draft, isFinding } = useChoosing.getState();
  showGoalsAbout(draft || isFinding ? useView.getState().selected : null);
}

/** Asks for the next slot or, if all are filled, pursues the goal. */
export function carryOn(draft: Draft): void {
  if (nextSlot(draft) >= 0) {
    useChoosing.setState({ draft });
    return;
  }
  void act({ type: "pursue", goal: draft.goal.key, args: draft.args.filter((own) => own !== null) }, phrase(draft));
  settleOn(null);
}
