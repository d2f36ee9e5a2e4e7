// A goal whose slots are being filled, and how it reads meanwhile.

import type { Goal, Sort, Value } from "../generated/protocol";
import { type Entry, isA, nameOf } from "../viewing/roster";
import { capitalised, kindInWords, withArticle } from "../wording";

export interface Draft {
  goal: Goal;
  /** One for each slot. */
  args: (Value | null)[];
}

export function blankDraft(goal: Goal): Draft {
  return { goal, args: goal.slots.map(() => null) };
}

/** The index of the first that is empty, or -1. */
export function nextSlot({ args }: Draft): number {
  return args.indexOf(null);
}

export function withValue({ goal, args }: Draft, slot: number, value: Value): Draft {
  return { goal, args: args.with(slot, value) };
}

/** One for each slot that the thing can fill. */
export function draftsAbout(goals: Goal[], { id, kind }: Entry): Draft[] {
  return goals.flatMap((goal) =>
    goal.slots.flatMap((sort, slot) =>
      sort.type === "thing" && isA(kind, sort.kind)
        ? withValue(blankDraft(goal), slot, { type: "thing", value: id })
        : [],
    ),
  );
}

function blank(sort: Sort): string {
  switch (sort.type) {
    case "thing":
      return sort.kind === "Thing" ? "something" : withArticle(kindInWords(sort.kind));
    case "choice":
      return sort.choices.join(" or ");
    case "flag":
      return "yes or no";
    case "number":
      return "a number";
    case "text":
      return "some words";
  }
}

function inWords(value: Value): string {
  if (value.type === "nothing") return "nothing";
  if (value.type === "flag") return value.value ? "yes" : "no";
  return value.type === "thing" ? nameOf(value.value) : String(value.value);
}

/** With a description of each slot that is still to be filled. */
export function phrase({ goal, args }: Draft): string {
  const slots = goal.slots.map((sort, index) => (args[index] ? inWords(args[index]) : blank(sort)));
  const parts = goal.words.flatMap((words, index) => [words, slots[index]]);
  return capitalised(parts.filter(Boolean).join(" "));
}
