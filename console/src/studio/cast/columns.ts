// The columns that every cast may have.

import { squash } from "../../wording";

export const COLUMNS: Record<string, string> = {
  name: "What they are called. With a count, each gets a number",
  kind: "What they are, such as a Nurse or a Patient",
  count: "How many are alike",
  location: "The room or the area in which they start",
  mobility: "Walking, or in a wheelchair, a bed or a vehicle",
  speed: "In metres a second",
  delay: "Seconds from hearing the alarm to their first move",
  role: "A role to play, besides those of their kind",
  model: "A way of playing it, to use whatever happens",
  exit: "The exit that they try first",
  knows: "Everything, nothing, or places with | between them",
  x: "Where they start on the plan, in metres",
  y: "Where they start on the plan, in metres",
  level: "The level on which they start",
  elevation: "The height at which they start, in metres",
  group: "Those with the same name here keep together",
  "group size": "Divides the row into groups of this many",
  family: "Those with the same name here look for each other",
  rate: "They enter one after another, this many a second",
};

const USUAL = new Map(Object.keys(COLUMNS).map((own) => [squash(own), own]));

/** The name that the manual has for it, if it is one of these. */
export function usualColumn(name: string): string | undefined {
  return USUAL.get(squash(name));
}

export function indexOfColumn(columns: string[], name: string): number {
  return columns.findIndex((own) => squash(own) === squash(name));
}
