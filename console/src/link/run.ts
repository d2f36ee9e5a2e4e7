// All that the server has said of the run. The link writes it, and everything else reads it.

import { create } from "zustand";
import type {
  Clock,
  Desk,
  Dossier,
  Figure,
  Line,
  Message,
  Outlook,
  Part,
  Plan,
  Playbook,
  Seat,
  Speech,
  Thing,
} from "../generated/protocol";
import type { Frame } from "./frame";

export interface Run {
  /** `lost` is being tried again, and `refused` is for good. */
  connection: "opening" | "open" | "lost" | "refused";
  seat: Seat | null;
  playbook: Playbook | null;
  plan: Plan | null;
  cast: ReadonlyMap<number, Figure>;
  /** The cast as it was when someone last came or went. It does not change as each of a crowd leaves the building. */
  members: ReadonlyMap<number, Pick<Figure, "id" | "name" | "kind">>;
  things: ReadonlyMap<number, Thing>;
  frame: Frame | null;
  speech: Speech[];
  clock: Clock | null;
  desk: Desk | null;
  story: Line[];
  dossier: Dossier | null;
  outlook: Outlook | null;
  part: Part | null;
}

export const useRun = create<Run>(() => ({
  connection: "opening",
  seat: null,
  playbook: null,
  plan: null,
  cast: new Map(),
  members: new Map(),
  things: new Map(),
  frame: null,
  speech: [],
  clock: null,
  desk: null,
  story: [],
  dossier: null,
  outlook: null,
  part: null,
}));

function merged<T extends { id: number }>(all: ReadonlyMap<number, T>, changed: T[], gone: number[]): Map<number, T> {
  const next = new Map(all);
  for (const id of gone) next.delete(id);
  for (const own of changed) next.set(own.id, own);
  return next;
}

/** What a message changes. */
export function change(run: Run, message: Message): Partial<Run> {
  switch (message.type) {
    case "hello":
      return {
        connection: "open",
        seat: message.seat,
        cast: new Map(),
        members: new Map(),
        things: new Map(),
        story: [],
      };
    case "playbook":
      return { playbook: message.playbook };
    case "plan":
      return { plan: message.plan };
    case "cast": {
      const cast = merged(run.cast, message.changed, message.gone);
      const isListed = ({ id, name, kind }: Figure) =>
        run.members.get(id)?.name === name && run.members.get(id)?.kind === kind;
      return { cast, members: message.gone.length === 0 && message.changed.every(isListed) ? run.members : cast };
    }
    case "things":
      return { things: merged(run.things, message.changed, message.gone) };
    case "speech":
      return { speech: message.lines };
    case "clock":
      return { clock: message.clock };
    case "desk":
      return { desk: message.desk };
    case "story":
      return { story: run.story.slice(0, message.keep).concat(message.lines) };
    case "dossier":
      return { dossier: message.dossier };
    case "outlook":
      return { outlook: message.outlook };
    case "part":
      return { part: message.part };
    default:
      return {};
  }
}
