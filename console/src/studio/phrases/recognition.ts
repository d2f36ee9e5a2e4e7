// Finds the phrase that a written line was made from, so that one of its slots can be changed alone.

import type { Phrase, Piece } from "../../generated/editing";
import { masked } from "../play/words";
import { type Part, slotFor } from "./sentence";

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
