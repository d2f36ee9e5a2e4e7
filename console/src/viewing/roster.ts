// The people and things that the viewpoint has, as lists to choose from.

import { useMemo } from "react";
import { type Frame, indexOf, STATUS } from "../link/frame";
import { useRun } from "../link/run";
import { lineageOf } from "../stage/colours";

/** What a figure and a thing have in common. */
export interface Entry {
  id: number;
  name: string;
  kind: string;
}

const STATUSES = ["inside", "safe", "stranded", "incapacitated"] as const;
export type Status = (typeof STATUSES)[number];

const collator = new Intl.Collator("en", { numeric: true });

function inOrder(entries: Iterable<Entry>): Entry[] {
  return [...entries].sort((a, b) => collator.compare(a.kind, b.kind) || collator.compare(a.name, b.name));
}

export function useFigures(): Entry[] {
  const cast = useRun((run) => run.members);
  return useMemo(() => inOrder(cast.values()), [cast]);
}

export function useThings(): Entry[] {
  const things = useRun((run) => run.things);
  return useMemo(() => inOrder(things.values()), [things]);
}

export function isA(kind: string, ancestor: string): boolean {
  return ancestor === "Thing" || lineageOf(useRun.getState().plan, kind).includes(ancestor);
}

export function nameOf(id: number): string {
  const { cast, things } = useRun.getState();
  return (cast.get(id) ?? things.get(id))?.name ?? "something unseen";
}

/** Null for one who is not in the frame. */
export function statusOf(frame: Frame | null, id: number): Status | null {
  const state = frame?.states[indexOf(frame, id)];
  return state === undefined ? null : (STATUSES[state & STATUS.bits] as Status);
}
