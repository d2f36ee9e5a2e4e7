// What uses what, from the catalogue's mentions.

import type { Catalogue, Entry, Mention } from "../../generated/editing";

export interface Item extends Entry {
  /** It is the same from one catalogue to the next, as an index is not. */
  key: string;
  owner: Item | null;
  members: Item[];
  /** A scene's uses are also those of its script. */
  uses: Set<Item>;
  usedIn: { mention: Mention; within: Item | null }[];
}

const wholeOf = (item: Item) => (item.sort === "scene" && item.owner) || item;

export function itemsOf({ entries }: Catalogue): Item[] {
  const items = entries.map((own): Item => {
    const key = [own.sort, own.name, entries[own.parent ?? -1]?.name].join("\n");
    return { ...own, key, owner: null, members: [], uses: new Set(), usedIn: [] };
  });
  for (const item of items) {
    item.owner = items[item.parent ?? -1] ?? null;
    item.owner?.members.push(item);
  }
  for (const item of items) {
    for (const mention of item.mentions) {
      const within = items[mention.within ?? -1] ?? null;
      item.usedIn.push({ mention, within });
      if (!within || mention.is_part || within === item || item.sort === "variable") continue;
      for (const user of [within, wholeOf(within)]) if (user !== item.owner) user.uses.add(item);
    }
  }
  return items;
}

/** The other scripts that use each of this one's situations. */
export function sharedSituations(script: Item): { situation: Item; others: Item[] }[] {
  return [...script.uses]
    .filter((own) => own.sort === "situation")
    .map((situation) => {
      const users = new Set(situation.usedIn.flatMap(({ within }) => (within ? wholeOf(within) : [])));
      return { situation, others: [...users].filter((own) => own.sort === "script" && own !== script) };
    })
    .filter(({ others }) => others.length > 0);
}

/** Each under its parent, with the ancestors of those that are wanted. */
export function treeOf(kinds: Item[], isWanted: (kind: Item) => boolean): { item: Item; depth: number }[] {
  const under = (own: Item[], depth: number): { item: Item; depth: number }[] =>
    own
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .flatMap((item) => {
        const below = under(
          item.members.filter((member) => member.sort === "kind"),
          depth + 1,
        );
        return below.length > 0 || isWanted(item) ? [{ item, depth }, ...below] : [];
      });
  return under(
    kinds.filter((own) => !own.owner),
    0,
  );
}
