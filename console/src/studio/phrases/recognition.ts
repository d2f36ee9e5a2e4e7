// Finds the phrases that a written line was made from, so that one of its slots can be changed alone.

import type { Phrase, Piece, Wanted } from "../../generated/editing";
import { masked } from "../play/words";
import { isCall, phraseOfCall } from "./calls";
import { isSlot, type Part, type Slot, slotFor, wordsOf } from "./sentence";

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");

function patternOf(piece: Piece): string {
  if (piece.type === "words") return `(${escaped(masked(piece.text))})`;
  const { wanted } = piece;
  if (wanted.type === "one_of") return `(${wanted.choices.map(escaped).join("|")})`;
  if (wanted.type === "text") return '("+)';
  return wanted.type === "name" || wanted.type === "kind" ? "([^\\s,]+)" : "(.+?)";
}

const fixedLength = ({ pieces }: Phrase): number =>
  pieces.reduce((sum, piece) => sum + (piece.type === "words" ? piece.text.length : 0), 0);

/** Of the phrases that fit, that with the most words of its own. The parts always spell out `words` exactly. */
export function recognised(words: string, phrases: Phrase[]): Part[] | null {
  const plain = masked(words);
  for (const { pieces } of phrases.toSorted((one, other) => fixedLength(other) - fixedLength(one))) {
    const spans = new RegExp(`^${pieces.map(patternOf).join("")}$`, "di").exec(plain)?.indices;
    if (!spans) continue;
    return pieces.map((piece, index) => {
      const own = words.slice(...(spans[index + 1] ?? []));
      return piece.type === "words" ? own : slotFor(piece.name, piece.wanted, own);
    });
  }
  return null;
}

/** Its two halves. Null if a bracket, a "where" or a "between" may have the "and" or the "or" inside it. */
function halves(slot: Slot): Part[] | null {
  const words = wordsOf(slot);
  const plain = masked(words);
  const [, left, joint] = /^(.*\S)(\s+or\s+)/i.exec(plain) ?? /^(.*\S)(\s+and\s+)/i.exec(plain) ?? [];
  if (!left || !joint || /[()]|\b(where|between)\b/i.test(plain)) return null;
  const [end, start] = [left.length, left.length + joint.length];
  const half = (own: string) => slotFor("condition", slot.wanted, own);
  return [half(words.slice(0, end)), words.slice(end, start), half(words.slice(start))];
}

/** A slot of plain words, as phrases within phrases. What is not recognised stays as words. */
export async function unfolded(slot: Slot, offered: (wanted: Wanted) => Promise<Phrase[]>): Promise<Slot> {
  const words = wordsOf(slot);
  const isCompound = slot.wanted.type === "condition" && /\s(and|or)\s/i.test(masked(words));
  const isPlain = ["one_of", "kind", "name", "text"].includes(slot.wanted.type);
  if (!words || isPlain) return slot;
  const phrases = isCompound ? [] : (slot.offers ?? (await offered(slot.wanted)));
  const calls = slot.wanted.type === "direction" && isCall(words) ? [phraseOfCall(words, phrases) ?? []].flat() : null;
  const parts = isCompound ? halves(slot) : recognised(words, calls ?? phrases);
  if (!parts) return slot;
  const inner = parts.map((part) => (isSlot(part) && wordsOf(part) !== words ? unfolded(part, offered) : part));
  return { ...slot, isJoint: isCompound, parts: await Promise.all(inner) };
}
