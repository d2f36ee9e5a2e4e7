// What the language's own phrases mean, for those that the server offers without a comment.

import type { Phrase } from "../../generated/editing";

/** By a phrase's words, with `_` for each slot. */
const GLOSSES = new Map([
  ["choice _", "A button that you press during the run"],
  ["after _", "So long after the scene begins"],
  ["when _", "As soon as something is so"],
  ["then", "At once, or when the scripts that the scene runs have ended"],
  ["on success", "When all that the scene set going has succeeded"],
  ["on failure", "When any of it has failed"],
  ["on ending", "When all of it has ended, well or badly"],
  ["on first success", "When any of it has succeeded"],
  ["on first ending", "When any of it has ended"],
  ["on failure of all", "When all of it has failed"],
  ["tell _: _", "They drop what they were doing, and do this"],
  ["tell _ at once: _", "The same, even in the middle of a reaction"],
  ["order _: _", "They take it as they would your own order"],
  ["if _", "Its steps are taken only if that is so"],
  ["repeat", "Over and over"],
  ["until _", "Repeats, and breaks off the moment that is so"],
  ["while _", "Repeats, and breaks off the moment that is not so"],
  ["as long as _", "Takes its steps once, and fails the moment that is not so"],
  ["for _", "Lasts just so long"],
  ["within _", "Fails if it is not over by then"],
  ["together", "Its steps are taken at the same time"],
  ["try", "Goes on even if its steps fail"],
  ["try _", "Goes on even if that fails"],
  ["start _", "Drops the present plan for that goal"],
  ["achieve _", "Works out for itself how to bring that about"],
]);

export function glossed(phrase: Phrase): Phrase {
  const key = phrase.pieces.map((piece) => (piece.type === "words" ? piece.text : "_")).join("");
  return { ...phrase, comment: phrase.comment ?? GLOSSES.get(key) ?? null };
}
