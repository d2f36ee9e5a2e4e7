// Whose knowledge the trainer's stage is drawn by.

import { create } from "zustand";
import { act } from "../controls/notify";
import type { Viewpoint } from "../generated/protocol";
import { send } from "../link/link";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import { subjectOf } from "../viewing/camera";
import { nameOf } from "../viewing/roster";

export const TRUTH: Viewpoint = { type: "truth" };

/** `name` is that of the actor, if it is an actor's. */
export const useViewpoint = create<{ viewpoint: Viewpoint; name: string }>(() => ({ viewpoint: TRUTH, name: "" }));

export async function lookBy(viewpoint: Viewpoint): Promise<void> {
  const name = viewpoint.type === "actor" ? nameOf(viewpoint.actor) : "";
  if (await act({ type: "view", viewpoint })) useViewpoint.setState({ viewpoint, name });
  // The link repeats the last viewpoint that was asked for whenever it reconnects.
  else void send({ type: "view", viewpoint: useViewpoint.getState().viewpoint });
}

export function toggleTheirWorld(): void {
  const { viewpoint } = useViewpoint.getState();
  const actor = subjectOf(useRun.getState(), useView.getState());
  const isTheirs = viewpoint.type === "actor" && viewpoint.actor === actor;
  void lookBy(actor === null || isTheirs ? TRUTH : { type: "actor", actor });
}
