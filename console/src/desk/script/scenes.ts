// Looks scenes up, and finds those that have been entered.

import { useMemo } from "react";
import type { Line, Scene, Script } from "../../generated/protocol";
import { useRun } from "../../link/run";

export function useScenes(): Map<number, { scene: Scene; script: Script }> {
  const playbook = useRun((run) => run.playbook);
  return useMemo(() => {
    const scripts = playbook?.scripts ?? [];
    return new Map(scripts.flatMap((script) => script.scenes.map((scene) => [scene.id, { scene, script }] as const)));
  }, [playbook]);
}

/** How many of these lines, which are in order of time, have happened by the moment that is shown. */
export function useCountSoFar(lines: Line[]): number {
  return useRun(({ clock }) => lines.findLastIndex((own) => own.time_s <= (clock?.time_s ?? 0) + 1e-6) + 1);
}

/** The story's lines of one kind, up to the moment that is shown. */
export function useSoFar(kind: "scene" | "checkpoint"): Line[] {
  const story = useRun((run) => run.story);
  const lines = useMemo(() => story.filter((own) => own.kind === kind), [story, kind]);
  const count = useCountSoFar(lines);
  return useMemo(() => lines.slice(0, count), [lines, count]);
}
