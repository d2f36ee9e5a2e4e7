// The scenario's `.play` files and the libraries that they use, read as outlines.

import { useMemo } from "react";
import type { Document, Place, Problem } from "../../generated/editing";
import { rewrite, useDocuments } from "../documents";
import type { Edited } from "./edits";
import { type Line, type Outline, parse } from "./outline";
import { folded, opens } from "./words";

export interface Play {
  file: string;
  isLibrary: boolean;
  outline: Outline;
}

const read = new WeakMap<Document, Play>();

function playOf(document: Document): Play {
  const { file, job, text } = document;
  const play = read.get(document) ?? { file, isLibrary: job === "library", outline: parse(text) };
  read.set(document, play);
  return play;
}

function usedBy({ outline }: Play): string[] {
  const lines = outline.roots.filter((line) => opens(line.words, "use"));
  return lines.flatMap((line) =>
    folded(line.words)
      .split(/[\s,]+/)
      .slice(1),
  );
}

/**
 * In order of precedence, as the compiler has them: the scenario's own, those of shared folders, and
 * then each library before those that it uses.
 */
export function playsOf(documents: Document[]): Play[] {
  const own = documents.filter(({ job }) => job === "play").map(playOf);
  const [begun, libraries] = [new Set<string>(), [] as Play[]];
  const add = (name: string) => {
    if (begun.has(name)) return;
    begun.add(name);
    const isNamed = ({ job, file }: Document) => job === "library" && file === `library/${name}.play`;
    const plays = documents.filter(isNamed).map(playOf);
    plays.flatMap(usedBy).forEach(add);
    libraries.unshift(...plays);
  };
  const shared = documents.filter(({ job, file }) => job === "library" && !file.startsWith("library/")).map(playOf);
  ["core", ...[...own, ...shared].flatMap(usedBy)].forEach(add);
  return [...own, ...shared, ...libraries];
}

export function usePlays(): Play[] {
  const documents = useDocuments((own) => own.documents);
  return useMemo(() => playsOf(documents), [documents]);
}

/** The file in which to write a new declaration: the first with one that opens alike, or else the first of all. */
export function homeFor(plays: Play[], ...openings: string[]): Play {
  const own = plays.filter((play) => !play.isLibrary);
  const alike = own.find(({ outline }) => outline.roots.some((line) => opens(line.words, ...openings)));
  return alike ?? own[0] ?? { file: "drill.play", isLibrary: false, outline: parse("") };
}

export function write(label: string, { file }: Play, edited: Edited): Edited {
  rewrite(label, [{ file, text: edited.text }]);
  return edited;
}

export function placeOf({ file }: Play, { number, from, to }: Line): Place {
  return { file, line: number, from, to };
}

export function problemsIn(problems: Problem[], { file }: Play, first: number, last: number): Problem[] {
  return problems.filter(({ place }) => place?.file === file && first <= place.line && place.line <= last);
}

/** Those of the line itself, and not of any under it. */
export function problemsOn(problems: Problem[], play: Play, line: Line): Problem[] {
  return problemsIn(problems, play, line.number, line.number + line.runOn.length);
}
