// A button for each goal of the role.

import { Section } from "../controls/Section";
import type { Goal, Sort, Value } from "../generated/protocol";
import { nameOf } from "../viewing/roster";
import { capitalised, kindInWords, withArticle } from "../wording";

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
export function phrase(goal: Goal, args: Value[]): string {
  const slots = goal.slots.map((sort, index) => (args[index] ? inWords(args[index]) : blank(sort)));
  const parts = goal.words.flatMap((words, index) => [words, slots[index]]);
  return capitalised(parts.filter(Boolean).join(" "));
}

interface Props {
  goals: Goal[];
  isDisabled: boolean;
  onChoose: (goal: Goal) => void;
}

export function Goals({ goals, isDisabled, onChoose }: Props) {
  return (
    <Section title="What will you do?">
      <fieldset className="goals" disabled={isDisabled}>
        {goals.map((goal) => (
          <button key={goal.key} type="button" className="goal primary" onClick={() => onChoose(goal)}>
            {phrase(goal, [])}
            {goal.slots.length > 0 && "…"}
          </button>
        ))}
      </fieldset>
    </Section>
  );
}
