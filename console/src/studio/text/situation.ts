// Writes a new situation into a file, beside any that it has.

import type { Phrase } from "../../generated/editing";
import { type Edited, insert } from "../play/edits";
import { parse } from "../play/outline";
import { folded, opens } from "../play/words";

export interface Slot {
  name: string;
  kind: string;
}

/** A slot stands where the phrase has its name, or else at the end. */
export function headOf(phrase: string, slots: Slot[], isBroadcast: boolean): string {
  const words = phrase.split(/\s+/).filter(Boolean);
  for (const { name, kind } of slots) {
    const index = words.findIndex((own) => own.toLowerCase() === name.toLowerCase());
    words[index < 0 ? words.length : index] = `<${name}: ${kind}>`;
  }
  return `situation ${words.join(" ")}${isBroadcast ? ", broadcast" : ""}`;
}

/** Whether a phrase that is offered is that of the situation with this first line. */
export function isPhraseOf(head: string, { pieces }: Phrase): boolean {
  const phrase = pieces.map((own) => (own.type === "words" ? own.text : "<>")).join("");
  return folded(`situation ${phrase}`) === folded(head.replace(/<[^>]*>/g, "<>").replace(/, broadcast$/, ""));
}

/** After the last situation, or else the last `use`, or else everything. */
export function withSituation(text: string, passage: string): Edited {
  const outline = parse(text);
  const lastOf = (word: string) => outline.roots.findLast((own) => opens(own.words, word));
  const after = lastOf("situation") ?? lastOf("use");
  return insert(outline, after ? { after } : { under: null }, passage);
}
