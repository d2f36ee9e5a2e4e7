// A line in the making: a phrase whose slots hold words, or other phrases with slots of their own.

import type { Phrase, Piece, Wanted } from "../../generated/editing";
import { kindInWords } from "../../wording";
import { folded, masked, opens } from "../play/words";

export interface Slot {
  name: string;
  wanted: Wanted;
  /** The phrases to choose from, in place of the server's. */
  offers?: Phrase[];
  /** More to offer, before the server's. */
  extras?: Phrase[];
  /** Which of the server's to offer, if not all. */
  admits?: (phrase: Phrase) => boolean;
  /** Null while it is still to be filled. */
  parts: Part[] | null;
  /** It holds conditions that were joined here. */
  isJoint?: boolean;
}

export type Part = string | Slot;

/** The index of a part at each depth. */
export type Path = number[];

/** A slot of this name takes several words, where any other new name is one. */
export const NEW_GOAL = "new goal";

export const isSlot = (part: Part | undefined): part is Slot => typeof part === "object";

export function slotFor(name: string, wanted: Wanted, words?: string): Slot {
  return { name, wanted, parts: words ? [words] : null };
}

/** A phrase of the editors' own, from words and `[name, wanted]` slots. */
export function phraseOf(group: string, comment: string | null, ...parts: (string | [string, Wanted])[]): Phrase {
  const piece = (part: (typeof parts)[number]): Piece =>
    typeof part === "string" ? { type: "words", text: part } : { type: "slot", name: part[0], wanted: part[1] };
  return { group, comment, executors: [], pieces: parts.map(piece) };
}

export function partsOf({ pieces }: Pick<Phrase, "pieces">): Part[] {
  return pieces.map((piece) => {
    if (piece.type === "words") return piece.text;
    const { name, wanted } = piece;
    return slotFor(name, wanted, wanted.type === "one_of" && wanted.choices.length === 1 ? wanted.choices[0] : "");
  });
}

export function wordsOf(part: Part): string {
  return isSlot(part) ? (part.parts ?? []).map(wordsOf).join("") : part;
}

export function slotAt(root: Slot, path: Path): Slot {
  return path.reduce((slot, index) => slot.parts?.[index] as Slot, root);
}

function withSlot(root: Slot, [index, ...rest]: Path, slot: Slot): Slot {
  if (index === undefined) return slot;
  return { ...root, parts: root.parts?.with(index, withSlot(slotAt(root, [index]), rest, slot)) ?? null };
}

/** In the order in which they are read, each before those inside it. */
function slotsIn(slot: Slot, path: Path = []): { slot: Slot; path: Path }[] {
  const inner = (slot.parts ?? []).flatMap((part, index) => (isSlot(part) ? slotsIn(part, [...path, index]) : []));
  return [{ slot, path }, ...inner];
}

export function firstGap(root: Slot): Path | null {
  return slotsIn(root).find(({ slot }) => !slot.parts)?.path ?? null;
}

export function lastSlot(root: Slot): Path {
  return slotsIn(root).at(-1)?.path ?? [];
}

/** Each slot for a kind, with the slot after it that names one of that kind. */
function namings(slot: Slot): [Slot, Slot][] {
  const slots = (slot.parts ?? []).filter(isSlot);
  return slots.flatMap((own, index) => {
    const name = slots.slice(index + 1).find(({ wanted }) => wanted.type === "name" || wanted.type === "kind");
    return own.wanted.type === "kind" && name?.wanted.type === "name" ? [[own, name]] : [];
  });
}

/** Choosing a kind also suggests a name for one of it. */
export function filled(root: Slot, path: Path, parts: Part[] | null): Slot {
  const slot = { ...slotAt(root, path), parts, isJoint: false };
  const next = withSlot(root, path, slot);
  const parent = slotAt(next, path.slice(0, -1));
  const name = namings(parent).find(([kind]) => kind === slot)?.[1];
  if (!name || name.parts || !parts) return next;
  const word = kindInWords(wordsOf(slot)).split(" ").at(-1) ?? "";
  return withSlot(next, [...path.slice(0, -1), parent.parts?.indexOf(name) ?? 0], { ...name, parts: [word] });
}

/** The names that the line itself gives before that slot, of which the server knows nothing yet. */
export function namesBefore(root: Slot, path: Path): { name: string; kind: string }[] {
  const all = slotsIn(root).map(({ slot }) => slot);
  const earlier = all.slice(0, all.indexOf(slotAt(root, path)));
  return earlier
    .flatMap(namings)
    .filter(([, name]) => earlier.includes(name) && name.parts)
    .map(([kind, name]) => ({ name: wordsOf(name), kind: wordsOf(kind) }));
}

/** The condition that "and" or "or" would add to: the one at `path`, or else the whole of the line's. */
export function joinable(root: Slot, path: Path | null): Path | null {
  const conditions = slotsIn(root).filter(({ slot }) => slot.wanted.type === "condition");
  const own = conditions.find((each) => String(each.path) === String(path)) ?? conditions[0];
  return own && !firstGap(own.slot) ? own.path : null;
}

/** With brackets wherever the words would otherwise be read another way than they were put together. */
export function joined(root: Slot, path: Path, word: "and" | "or"): Slot {
  const slot = slotAt(root, path);
  const words = masked(folded(wordsOf(slot))).replace(/\([^()]*\)/g, "");
  const isLoose =
    word === "and" ? / or /.test(words) || (/ where /.test(words) && !opens(words, "some")) : / where /.test(words);
  const parts = [...(isLoose ? ["(", slot, ")"] : [slot]), ` ${word} `, slotFor("condition", slot.wanted)];
  const isInner = path.length > 0 && slotAt(root, path.slice(0, -1)).wanted.type === "condition";
  return withSlot(root, path, { ...slot, isJoint: true, parts: isInner ? ["(", ...parts, ")"] : parts });
}

/** Without one of two conditions that were joined. Null if the slot is not such a one. */
export function unjoined(root: Slot, path: Path): Slot | null {
  const parent = slotAt(root, path.slice(0, -1));
  const other = parent.parts?.find((part, index) => isSlot(part) && index !== path.at(-1));
  return path.length > 0 && parent.isJoint && isSlot(other) ? withSlot(root, path.slice(0, -1), other) : null;
}
