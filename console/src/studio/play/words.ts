// The words of one line: what is in quotes, where a comment starts, and how typed text is made safe to stand in it.

const QUOTES = /["“”„]/gu;
/** As the compiler reads them: any double quote closes any other, and a single one opens only before a word. */
const TEXT_OR_COMMENT = /["“”„][^"“”„]*["“”„]?|(?<=^|[ \t(=,])['‘].*?['’](?![\p{L}\p{N}_])|#.*/gsu;
const SPACES = /[\s\p{Cc}]+/gu;

/** Of the same length, with nothing in quotes that could be taken for a word or a mark. */
export function masked(row: string): string {
  return row.replace(TEXT_OR_COMMENT, (own) => (own.startsWith("#") ? own : '"'.repeat(own.length)));
}

/** The row's length if it has none. In an order, `#3` is a number. */
export function commentStart(row: string, isOrder = false): number {
  const at = masked(row).search(isOrder ? /#(?!\d)/ : /#/);
  return at < 0 ? row.length : at;
}

/** As names and phrases are compared. */
export function folded(words: string): string {
  return words.trim().replace(/\s+/g, " ").replaceAll("’", "'").toLowerCase();
}

/** Whether the words open with one of these, which are in lower case. */
export function opens(words: string, ...openings: string[]): boolean {
  const own = folded(words);
  return openings.some((opening) => own.startsWith(opening) && !/^[\p{L}\p{N}_'-]/u.test(own.slice(opening.length)));
}

/** What stands before and after the first match that is outside quotes. */
export function parted(words: string, mark: RegExp): [string, string | null] {
  const found = mark.exec(masked(words));
  if (!found) return [words.trim(), null];
  return [words.slice(0, found.index).trim(), words.slice(found.index + found[0].length).trim()];
}

/** The language has no way to write a double quote inside a text, so it becomes a single one. */
export function quoted(typed: string): string {
  return `"${typed.replace(SPACES, " ").replace(QUOTES, "'").trim()}"`;
}

export function unquoted(words: string): string {
  return words.trim().replace(/^["“”„'‘](.*)["“”„'’]$/su, "$1");
}

/** Its words and numbers alone, for the name of a scene or a script. */
export function asName(typed: string): string {
  return (typed.normalize().match(/\p{L}[\p{L}\p{M}\p{N}]*(?:['’-]\p{L}[\p{L}\p{M}\p{N}]*)*|\d+/gu) ?? []).join(" ");
}

/** One word, for the name of a value. */
export function asWord(typed: string): string {
  return asName(typed)
    .replace(/^[\d ]+/, "")
    .replace(/[ '’]/g, "-");
}

/** A line that was typed whole, on one row and with its quotes closed. */
export function asLine(typed: string): { words: string; comment: string } {
  const row = typed.replace(/[\p{Cc}\u2028\u2029]+/gu, " ").trim();
  const at = commentStart(row, opens(row, "order"));
  const words = row.slice(0, at).trim();
  const last = words.match(TEXT_OR_COMMENT)?.at(-1) ?? "";
  const isOpen = last.match(QUOTES)?.length === 1 && last.search(QUOTES) === 0;
  return { words: isOpen ? `${words}"` : words.replace(/[\s:.]+$/, ""), comment: row.slice(at) };
}
