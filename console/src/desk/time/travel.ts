// Moves through time, for the buttons, the timeline and the keys.

import { act } from "../../controls/notify";
import { latestOnly } from "../../link/pace";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";
import { isLandmark } from "./landmarks";

export const SPEEDS = [0.25, 0.5, 1, 2, 5, 10, 30, 100];

/** Less than a step, so that the moment that is shown is not taken for another. */
const SAME_S = 0.01;

export const seek = latestOnly((timeS: number) => act({ type: "seek", time_s: Math.max(0, timeS) }));

export const stepOn = latestOnly<void>(() => act({ type: "step", seconds: 1 }));

export function stepBack(): void {
  void seek((useRun.getState().clock?.time_s ?? 0) - 1);
}

export function togglePlaying(): void {
  void act({ type: useRun.getState().clock?.is_playing ? "pause" : "play" });
}

export function changeSpeed(way: 1 | -1): void {
  const speed = useRun.getState().clock?.speed ?? 1;
  const factor = way > 0 ? SPEEDS.find((own) => own > speed) : SPEEDS.findLast((own) => own < speed);
  if (factor) void act({ type: "speed", factor });
}

export function goLive(): void {
  const { clock } = useRun.getState();
  if (clock && !clock.is_live) void seek(clock.end_s);
}

/** To the next landmark or bookmark, or to the last. */
export function jump(way: 1 | -1): void {
  const { clock, story, desk } = useRun.getState();
  if (!clock) return;
  const times = [...story.filter(isLandmark), ...(desk?.bookmarks ?? [])].map((own) => own.time_s);
  times.sort((a, b) => a - b);
  const next = times.find((own) => own > clock.time_s + SAME_S) ?? clock.end_s;
  void seek(way > 0 ? next : (times.findLast((own) => own < clock.time_s - SAME_S) ?? 0));
}

export async function takeOver(): Promise<void> {
  await act({ type: "take_over", name: null }, "A new branch begins here. The old one is kept");
}

export async function returnTo(timeS: number): Promise<void> {
  if (!(await act({ type: "seek", time_s: timeS }))) return;
  await act({ type: "take_over", name: null }, `A new branch begins at ${mmss(timeS)}. The old one is kept`);
}
