// Changes to how the stage is looked at, which buttons and keys share.

import type { Shortcut } from "../controls/shortcuts";
import { type Run, useRun } from "../link/run";
import { useView, type View } from "../stage/view";

/** The actor whom "follow" and "eyes" would keep to. */
export function subjectOf(run: Run, view: Pick<View, "selected" | "followed">): number | null {
  if (run.seat?.type === "player") return run.seat.actor;
  return view.selected !== null && run.cast.has(view.selected) ? view.selected : view.followed;
}

export function setCamera(camera: View["camera"]): void {
  const subject = subjectOf(useRun.getState(), useView.getState());
  if (camera !== "eyes") useView.setState({ camera });
  else if (subject !== null) useView.setState({ camera, followed: subject });
}

function released({ camera }: View): Partial<View> {
  return { followed: null, camera: camera === "eyes" ? "model" : camera };
}

export function toggleFollowing(): void {
  const view = useView.getState();
  const subject = subjectOf(useRun.getState(), view);
  useView.setState(subject === view.followed ? released(view) : { followed: subject });
}

/** It ends following, which keeps the level to that of whoever is followed. */
export function setLevel(level: View["level"]): void {
  useView.setState((view) => ({ ...released(view), level }));
}

function stepLevel(step: number): void {
  const count = useRun.getState().plan?.levels.length ?? 0;
  const levels: View["level"][] = ["all", ...Array(count).keys()];
  if (count > 1) setLevel(levels.at((levels.indexOf(useView.getState().level) + step) % levels.length) ?? "all");
}

export function toggleNames(): void {
  useView.setState((view) => ({ showsNames: !view.showsNames }));
}

export const CAMERA_KEYS: Shortcut[] = [
  { key: "1", does: "From above", run: () => setCamera("plan") },
  { key: "2", does: "In 3D", run: () => setCamera("model") },
  { key: "3", does: "Through their eyes", run: () => setCamera("eyes") },
  { key: "F", does: "Follow, or stop following", run: toggleFollowing },
  { key: "N", does: "Show or hide names", run: toggleNames },
  { key: "PageUp", does: "A level up", run: () => stepLevel(1) },
  { key: "PageDown", does: "A level down", run: () => stepLevel(-1) },
];
