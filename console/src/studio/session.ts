// What the server has open: nothing yet, a scenario that can be edited, or only a run to watch.

import { create } from "zustand";
import { confirm } from "../controls/notify";
import type { Beginning, State } from "../generated/editing";
import { connect } from "../link/link";
import { useRun } from "../link/run";
import { followHash } from "./hash";
import { asRefused, get, post } from "./requests";
import { loadWithStash } from "./stash";

export type Start = Extract<State, { type: "start" }>;

interface Session {
  /** What the start page offers, while no scenario is chosen. */
  start: Start | null;
  /** The scenario's, if this page may edit it. */
  folder: string | null;
  isRunning: boolean;
}

const RETRY_MS = 1000;

export const useSession = create<Session>(() => ({ start: null, folder: null, isRunning: false }));

export function useScenarioName(): string | undefined {
  const folder = useSession((session) => session.folder);
  return useRun((run) => run.plan?.name) ?? folder?.split(/[\\/]/).findLast(Boolean);
}

export async function fetchState(): Promise<State> {
  return (await get("state")).json();
}

/** Connects to the stream, the first time that something runs. */
export function noteRunning(): void {
  if (useSession.getState().isRunning) return;
  useSession.setState({ isRunning: true });
  connect();
}

async function show(state: State): Promise<void> {
  if (state.type === "start") return useSession.setState({ start: state });
  if (state.type === "recording") return noteRunning();
  const hasUnsaved = await loadWithStash(state.folder, state.documents);
  if (state.is_running) noteRunning();
  followHash(() => useSession.getState().isRunning);
  useSession.setState({ start: null, folder: state.folder });
  if (hasUnsaved) confirm("Your unsaved changes are still here");
}

export async function enter(): Promise<void> {
  const state = await fetchState().catch(asRefused);
  if (!(state instanceof Error)) await show(state);
  else if (state.status === 0) setTimeout(enter, RETRY_MS);
  // Only the trainer may edit. The stream tells any other seat what it is, or that its link is void.
  else noteRunning();
}

export async function begin(beginning: Beginning): Promise<void> {
  const state = await post<State>("begin", beginning);
  const hash = beginning.type === "own_plan" ? "#edit/plan" : "";
  history.replaceState(null, "", location.pathname + location.search + hash);
  await show(state);
}
