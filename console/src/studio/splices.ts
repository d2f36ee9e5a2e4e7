// Changes to texts, in a form that can be taken back.

/** Its offsets are in the text as it is before any of the changes that it is made with. */
export interface TextChange {
  file: string;
  from: number;
  to: number;
  insert: string;
}

export interface Splice {
  file: string;
  from: number;
  removed: string;
  inserted: string;
}

const isLowSurrogate = (text: string, at: number) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** The one change that turns a text into another, without what they share at either end. */
export function difference(before: string, after: string): Omit<TextChange, "file"> {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  if (start > 0 && isLowSurrogate(before, start)) start--;
  while (end < most - start && before.charCodeAt(before.length - end - 1) === after.charCodeAt(after.length - end - 1))
    end++;
  if (end > 0 && isLowSurrogate(before, before.length - end)) end--;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

/** The last in a text comes first, so that none moves another. Insertions at one place stay in the order given. */
export function splicesOf(changes: TextChange[], textOf: (file: string) => string): Splice[] {
  const reached = new Map<string, number>();
  return changes
    .toSorted((a, b) => a.from - b.from || a.to - b.to)
    .map(({ file, from, to, insert }) => {
      const text = textOf(file);
      if (from < (reached.get(file) ?? 0) || to < from || to > text.length)
        throw new RangeError(`a change from ${from} to ${to} does not fit ${file}`);
      reached.set(file, to);
      return { file, from, removed: text.slice(from, to), inserted: insert };
    })
    .filter(({ removed, inserted }) => removed !== inserted)
    .reverse();
}

export function spliced(text: string, { from, removed, inserted }: Splice): string {
  return text.slice(0, from) + inserted + text.slice(from + removed.length);
}

export function inverseOf(splices: Splice[]): Splice[] {
  return splices.map((own) => ({ ...own, removed: own.inserted, inserted: own.removed })).reverse();
}
