// The names that a scenario has given out, and the files that rely on them.

import { kindInWords } from "../../wording";
import { rowsOf } from "../cast/table";
import { textOf, useDocuments } from "../documents";
import type { Drawing } from "./drawing";
import { fold, mentions, Namer } from "./model/naming";
import type { Feature } from "./model/reading";

export function namerOf({ plan, castFile, people }: Drawing, without: Feature[] = []): Namer {
  const gone = new Set(without.map((own) => own.index));
  const cast = rowsOf(textOf(castFile)).map(({ cells }) => cells.name ?? "");
  return new Namer([
    ...[...plan.features.filter((own) => !gone.has(own.index)), ...people].map((own) => own.name),
    ...cast,
  ]);
}

/** The files that use a name, other than where they give it. */
export function usersOf({ file, castFile, plan }: Drawing, name: string): string[] {
  const isUsedIn = (values: Iterable<[string, string]>) =>
    [...values].some(([key, own]) => key !== "name" && own.split("|").some((part) => fold(part) === fold(name)));
  const { documents } = useDocuments.getState();
  const users = documents.filter((own) => {
    if (own.file === file) return plan.features.some((feature) => isUsedIn(feature.properties));
    if (own.file === castFile) return rowsOf(own.text).some(({ cells }) => isUsedIn(Object.entries(cells)));
    return own.job !== "library" && mentions(own.text, name);
  });
  return name ? users.map((own) => own.file) : [];
}

/** What to call some features in a sentence. */
export function called(features: Feature[]): string {
  const [first] = features;
  if (!first || features.length > 1) return `${features.length} features`;
  return first.name || `the ${kindInWords(first.kind || (first.form === "polygon" ? "Room" : "Thing"))}`;
}
