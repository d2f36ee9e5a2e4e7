// Finds phrases by a few words, which may be a whole sentence in the user's own wording.

import type { Phrase, Piece } from "../../generated/editing";

const MOST_CHOICES_SHOWN = 3;
/** A word in a phrase's comment or heading counts for so much of one in the phrase. */
const ASIDE = 0.4;

/** What a piece shows in a list. A slot's choices say more than its name, if they are few or that is vague. */
export function captionOf(piece: Piece): string {
  if (piece.type === "words") return piece.text;
  if (piece.wanted.type !== "one_of") return piece.name;
  const { choices } = piece.wanted;
  if (choices.length > MOST_CHOICES_SHOWN && !["which", "value"].includes(piece.name)) return piece.name;
  return choices.slice(0, MOST_CHOICES_SHOWN).join(" / ") + (choices.length > MOST_CHOICES_SHOWN ? " …" : "");
}

export function labelOf({ pieces }: Phrase): string {
  return pieces.map(captionOf).join("");
}

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** With only those choices in its slots that have a word that is sought, where any do. */
function narrowed(phrase: Phrase, sought: string[]): Phrase {
  const isSought = (choice: string) =>
    wordsIn(choice).some((own) => sought.some((word) => word.length > 2 && own.startsWith(word)));
  const pieces = phrase.pieces.map((piece): Piece => {
    const choices =
      piece.type === "slot" && piece.wanted.type === "one_of" ? piece.wanted.choices.filter(isSought) : [];
    return piece.type === "slot" && choices.length > 0 ? { ...piece, wanted: { type: "one_of", choices } } : piece;
  });
  return pieces.some((piece, index) => piece !== phrase.pieces[index]) ? { ...phrase, pieces } : phrase;
}

/** The best first. A long word counts for more than a short one, and those that fit far worse are left out. */
export function found(phrases: Phrase[], text: string): Phrase[] {
  const sought = wordsIn(text);
  if (sought.length === 0) return phrases;
  const scored = phrases.map((whole) => {
    const phrase = narrowed(whole, sought);
    const label = labelOf(phrase).toLowerCase();
    const aside = `${phrase.group} ${phrase.comment ?? ""}`.toLowerCase();
    const starts = (word: string) => wordsIn(label).some((own) => own.startsWith(word));
    const worth = (word: string) => (starts(word) ? 1 : `${label} ${aside}`.includes(word) ? ASIDE : 0);
    return { phrase, length: label.length, score: sought.reduce((sum, word) => sum + worth(word) * word.length, 0) };
  });
  const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
  return scored
    .filter(({ score }) => score > best / 2)
    .sort((one, other) => other.score - one.score || one.length - other.length)
    .map(({ phrase }) => phrase);
}
