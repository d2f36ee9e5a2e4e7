// Directions that call a script. The server offers each thing that it takes in a phrase of its own, and these combine them.

import type { Phrase, Piece } from "../../generated/editing";
import { folded, masked, opens, parted } from "../play/words";

/** Such as a slot for a room, and " as room". */
interface Argument {
  name: string;
  pieces: Piece[];
}

const WITH = /\swith\s/i;

export const isCall = (words: string): boolean => opens(words, "start", "run");

function namesGiven(words: string): string[] {
  const given = masked(parted(words, WITH)[1] ?? "");
  return [...given.matchAll(/\sas\s+(\S+?)(?=,?\s+and\s|,|$)/gi)].map(([, name]) => folded(name ?? ""));
}

function argumentsOf(words: string, phrases: Phrase[]): Argument[] {
  const head = folded(parted(words, WITH)[0]);
  return phrases.flatMap(({ pieces }) => {
    const [first, last] = [pieces[0], pieces.at(-1)];
    const isOne = first?.type === "words" && folded(first.text) === head && last?.type === "words" && pieces.length > 2;
    return isOne ? [{ name: folded(last.text).replace(/^as /, ""), pieces: pieces.slice(-2) }] : [];
  });
}

/** What the script could still be given, each with the word that joins it on. */
export function argumentsLeft(words: string, phrases: Phrase[]): Argument[] {
  const given = namesGiven(words);
  const joint: Piece = { type: "words", text: given.length > 0 ? " and " : " with " };
  return argumentsOf(words, phrases)
    .filter(({ name }) => !given.includes(name))
    .map(({ name, pieces }) => ({ name, pieces: [joint, ...pieces] }));
}

/** The phrase with just the arguments that the words give, in their order. Null if any is unknown. */
export function phraseOfCall(words: string, phrases: Phrase[]): Phrase | null {
  const known = argumentsOf(words, phrases);
  const pieces: Piece[] = [{ type: "words", text: parted(words, WITH)[0] }];
  for (const name of namesGiven(words)) {
    const own = known.find((each) => each.name === name);
    if (!own) return null;
    pieces.push({ type: "words", text: pieces.length > 1 ? " and " : " with " }, ...own.pieces);
  }
  return { pieces, group: "", comment: null, executors: [] };
}
