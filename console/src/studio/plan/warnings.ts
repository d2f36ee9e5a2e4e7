// The problems of the plan and the survey's hindrances, each with the feature that it is about.

import type { Problem, Survey } from "../../generated/editing";
import { capitalised } from "../../wording";
import type { Feature, Plan } from "./model/reading";

export interface Warning extends Problem {
  feature: Feature | null;
}

/** A feature's number in the file means nothing on the drawing. */
function inPlainWords(message: string): string {
  return capitalised(message.replace(/feature \d+ \("(.*?)"\)/g, "$1").replace(/^feature \d+ \((\w+)\)/, "this $1"));
}

export function warningsOf(file: string, plan: Plan, problems: Problem[], survey: Survey | null): Warning[] {
  const all = [...problems.filter((own) => (own.place?.file ?? own.file) === file), ...(survey?.hindrances ?? [])];
  if (all.length === 0) return [];
  const byOffset = new Map(plan.features.map((own) => [own.node.offset, own]));
  return all
    .map((own) => ({
      ...own,
      message: inPlainWords(own.message),
      feature: (own.place?.file === file && byOffset.get(own.place.from)) || null,
    }))
    .sort((a, b) => Number(b.is_error) - Number(a.is_error));
}
