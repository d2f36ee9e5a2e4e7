// The trainer's commonest changes to the world.

import { act } from "../../controls/notify";
import type { Kind } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { nameOf } from "../../viewing/roster";
import { kindInWords, withArticle } from "../../wording";

export function useCreatable(): Kind[] {
  return useRun((run) => run.playbook?.creatable) ?? [];
}

export function useHasFire(): boolean {
  return useCreatable().some((own) => own.name === "Fire");
}

export function create(kind: string, place: number): Promise<boolean> {
  return act({ type: "create", kind, place }, `There is now ${withArticle(kindInWords(kind))} in ${nameOf(place)}`);
}

export function setFlag(thing: number, quality: string, value: boolean): Promise<boolean> {
  const confirmation = `${nameOf(thing)} is ${value ? "now" : "no longer"} ${quality}`;
  return act({ type: "set", thing, quality, value: { type: "flag", value } }, confirmation);
}
