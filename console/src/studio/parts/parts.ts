// The methods and reactions that the texts declare, and which of them a role or a model has.

import type { Kind } from "../../generated/editing";
import type { Play } from "../play/files";
import type { Line } from "../play/outline";
import { folded, opens, parted } from "../play/words";

/** A role, or one of its models. With neither, it is anyone. */
export interface Holder {
  role: string | null;
  model: string | null;
  /** It is a model that is in use only while something holds. */
  isConditional?: boolean;
}

export interface Part {
  /** It starts with its holder's key, and stays the same while its steps are edited, and when it is copied from the library. */
  id: string;
  play: Play;
  line: Line;
  holder: Holder;
  /** The phrase of a method's goal, without its slots' names. A reaction has none. */
  goal: string | null;
  /** The library's, which it stands in for. */
  original: { play: Play; line: Line } | null;
}

export const IF = /\sif\s/i;
const WHILE = /\swhile\s/i;
const ANYONE: Holder = { role: null, model: null };

const squashed = (name: string | null): string => (name ?? "").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
const afterFirstWord = ({ words }: Line): string => words.replace(/^\S+\s*/, "");

export const keyOf = ({ role, model }: Holder): string => (model ? `model ${folded(model)}` : `role ${squashed(role)}`);
export const isSameRole = (one: Holder, other: Holder): boolean => squashed(one.role) === squashed(other.role);

/** Each `role` and `model` line that counts, in order of precedence. A scenario's own model replaces a library's. */
export function holdersOf(plays: Play[]): { play: Play; line: Line; holder: Holder }[] {
  const all = plays.flatMap((play) => play.outline.roots.map((line) => ({ play, line })));
  const models = all
    .filter(({ line }) => opens(line.words, "model"))
    .map((own) => {
      const [model, rest] = parted(afterFirstWord(own.line), /\splays\s/i);
      return { ...own, model, role: rest && parted(rest, WHILE)[0] };
    });
  return all.flatMap(({ play, line }): ReturnType<typeof holdersOf> => {
    if (opens(line.words, "role")) return [{ play, line, holder: { role: afterFirstWord(line), model: null } }];
    const model = models.find((own) => own.line === line)?.model;
    const first = model && models.find((own) => own.role && folded(own.model) === folded(model));
    if (!first || (play.isLibrary && !first.play.isLibrary)) return [];
    return [
      { play, line, holder: { role: first.role, model: first.model, isConditional: WHILE.test(first.line.words) } },
    ];
  });
}

function goalOf({ words }: Line): string | null {
  return opens(words, "to") ? folded(parted(words, IF)[0].replace(/<[^>]*>/g, "<>")) : null;
}

/** In the order in which a role's methods are tried, without those of the library that have been copied. */
export function partsOf(plays: Play[]): Part[] {
  const held = holdersOf(plays).flatMap(({ play, line, holder }) =>
    line.children.map((own) => ({ play, line: own, holder })),
  );
  const free = plays.flatMap((play) => play.outline.roots.map((line) => ({ play, line, holder: ANYONE })));
  const counts = new Map<string, number>();
  const all = [...held, ...free]
    .filter(({ line }) => opens(line.words, "to", "when", "every"))
    .map((own) => {
      const name = `${keyOf(own.holder)}: ${folded(own.line.words)}`;
      const side = `${own.play.isLibrary} ${name}`;
      counts.set(side, (counts.get(side) ?? 0) + 1);
      return { ...own, id: `${name} ${counts.get(side)}`, goal: goalOf(own.line) };
    });
  const byId = (isLibrary: boolean) =>
    new Map(all.filter((own) => own.play.isLibrary === isLibrary).map((own) => [own.id, own]));
  const [owns, originals] = [byId(false), byId(true)];
  return all
    .filter(({ play, id }) => !(play.isLibrary && owns.has(id)))
    .map((own) => ({ ...own, original: own.play.isLibrary ? null : (originals.get(own.id) ?? null) }));
}

/** The methods of its role for the same goal, itself among them, in the order in which they are tried. */
export function rivalsOf(part: Part, parts: Part[]): Part[] {
  return part.goal ? parts.filter((own) => own.goal === part.goal && isSameRole(own.holder, part.holder)) : [part];
}

/** Every role, which each kind of actor has one of, followed by its models. */
export function castable(plays: Play[], kinds: Kind[]): Holder[] {
  const declared = holdersOf(plays).map((own) => own.holder);
  const actors = kinds.filter(({ lineage }) => lineage.includes("Actor")).map(({ name }) => name);
  const roles = [...actors, ...declared.map(({ role }) => role ?? "")].map((role) => ({ role, model: null }));
  const all = [...roles, ...declared].filter(
    (holder, index, each) => each.findIndex((own) => keyOf(own) === keyOf(holder)) === index,
  );
  return all.sort((one, other) => squashed(one.role).localeCompare(squashed(other.role)));
}

/** The parts that one who plays it has, by whose they are, the most particular first. */
export function repertoire(holder: Holder, parts: Part[], kinds: Kind[]): { holder: Holder; parts: Part[] }[] {
  const lineage = kinds.find(({ name }) => squashed(name) === squashed(holder.role))?.lineage ?? [holder.role];
  const models = [...new Set(parts.map((own) => own.holder))].filter((own) => own.model);
  const holders = [...lineage, null].flatMap((role) => {
    const common = { role, model: null };
    if (holder.model && isSameRole(common, holder)) return [holder, common];
    return [common, ...models.filter((own) => isSameRole(own, common))];
  });
  return [...new Map(holders.map((own) => [keyOf(own), own]))]
    .map(([key, own]) => ({ holder: own, parts: parts.filter(({ id }) => id.startsWith(`${key}: `)) }))
    .filter((own) => own.parts.length > 0);
}

export function titleOf({ role, model }: Holder): string {
  return model ? `${role}, as ${model}` : (role ?? "Anyone");
}
