// The problems of the plan and the survey's hindrances, each with the features that it is about.

import type { Problem, Survey } from "../../generated/editing";
import { capitalised } from "../../wording";
import { endOf } from "./model/json";
import { mentions } from "./model/naming";
import type { Feature, Plan } from "./model/reading";

export interface Warning extends Problem {
  features: Feature[];
}

/** A feature's number and its coordinates mean nothing beside the drawing, where its class is called its kind. */
function inPlainWords(text: string): string {
  const plain = text
    .replace(/feature \d+ \("(.*?)"\)( at \([-\d., ]+\))?/g, "$1")
    .replace(/^feature \d+ \((\w+)\)/, "this $1")
    .replace(/\b(its|the) class\b/g, "$1 kind");
  return capitalised(plain);
}

export function warningsOf(file: string, plan: Plan, problems: Problem[], survey: Survey | null): Warning[] {
  const placed = ({ place }: Problem) => {
    // Until the next answer the offsets may be a little out, and their middle is the last to leave the feature.
    const at = place?.file === file ? (place.from + place.to) / 2 : -1;
    return plan.features.filter(({ node }) => node.offset <= at && at < endOf(node));
  };
  // A hindrance has one place, but may name several rooms.
  const named = ({ message }: Problem) =>
    plan.features.filter(({ name }) => name && message.includes(name) && mentions(message, name));
  const warning = (own: Problem, features: Feature[]): Warning => ({
    ...own,
    message: inPlainWords(own.message),
    help: own.help && inPlainWords(own.help),
    features: [...new Set(features)],
  });
  return [
    ...problems.filter((own) => (own.place?.file ?? own.file) === file).map((own) => warning(own, placed(own))),
    ...(survey?.hindrances ?? []).map((own) => warning(own, [...placed(own), ...named(own)])),
  ].sort((a, b) => Number(b.is_error) - Number(a.is_error));
}
