// Names for new features, and whether anything else relies on a name.

import { capitalised, kindInWords } from "../../../wording";

export const fold = (name: string): string => name.trim().replace(/\s+/g, " ").toLowerCase();

/** Hands out names that nothing has yet. */
export class Namer {
  private readonly taken: Set<string>;

  constructor(taken: string[]) {
    this.taken = new Set(taken.map(fold));
  }

  has(name: string): boolean {
    return this.taken.has(fold(name));
  }

  /** The name itself if it is free, and otherwise with a number: "Room 4" may become "Room 9". */
  like(name: string): string {
    const [, stem = name, number] = /^(.*\S) (\d+)$/.exec(name) ?? [];
    if (!this.has(name)) return this.take(name);
    // "the door of Room 2" would be that of another room.
    if (/ of /.test(name)) return this.first((count) => name.replace(/^(the )?(.*?) of /, `$2 ${count} of `), 2);
    return this.first((count) => `${stem} ${count}`, Number(number ?? 1) + 1);
  }

  /** Such as "Call point 3". */
  forKind(kind: string): string {
    return this.first((count) => `${capitalised(kindInWords(kind))} ${count}`, 1);
  }

  private first(name: (count: number) => string, least: number): string {
    let count = least;
    while (this.has(name(count))) count++;
    return this.take(name(count));
  }

  private take(name: string): string {
    this.taken.add(fold(name));
    return name;
  }
}

/** Whether it is such as `forKind` gives. */
export function isPlainName(name: string, kind: string): boolean {
  return / \d+$/.test(name) && fold(name).replace(/ \d+$/, "") === kindInWords(kind);
}

/** Whether the text has that name as whole words, other than in a comment. */
export function mentions(text: string, name: string): boolean {
  const words = fold(name)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replaceAll(" ", "\\s+");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`, "iu");
  return words !== "" && pattern.test(text.replace(/^\s*#.*/gm, ""));
}
