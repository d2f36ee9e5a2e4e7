// Reads separated values as the program does, and keeps where each cell is written.

export interface Cell {
  from: number;
  to: number;
  value: string;
}

export interface Line {
  from: number;
  /** Before its line end. */
  to: number;
  /** Of its first line, from 1. */
  line: number;
  cells: Cell[];
}

const FORMULA = /^[=+\-@]/;
const NUMBER = /^[+-]?[\d.,]+(\s*[\p{L}%/]+)?$/u;

function tidied(value: string): string {
  const trimmed = value.replaceAll("\u200b", "").trim();
  // A space after a separator hides a cell's quotes, and an apostrophe guards what looks like a formula.
  const bare = value.startsWith(" ") && /^".*"$/.test(trimmed) ? trimmed.slice(1, -1) : trimmed;
  return bare.replace(/^'\s*(?=[=+\-@])/, "").replaceAll("\u00a0", " ");
}

function cellAt(text: string, from: number, separator: string): Cell {
  let [at, quoted] = [from, ""];
  while (text[at] === '"') {
    const close = text.indexOf('"', at + 1);
    quoted += (at > from ? '"' : "") + text.slice(at + 1, close < 0 ? undefined : close);
    at = close < 0 ? text.length : close + 1;
  }
  const rest = at;
  while (at < text.length && text[at] !== separator && text[at] !== "\n") at++;
  return { from, to: at, value: at === from ? "" : tidied(quoted + text.slice(rest, at)) };
}

/** All but those with nothing at all written in them. */
export function* linesOf(text: string, separator: string): Generator<Line> {
  for (let [from, line] = [0, 1]; from < text.length; line++) {
    let last = cellAt(text, from, separator);
    const cells = [last];
    while (text[last.to] === separator) {
      last = cellAt(text, last.to + 1, separator);
      cells.push(last);
    }
    if (cells.length > 1 || text.slice(from, last.to).trim()) yield { from, to: last.to, line, cells };
    for (let at = text.indexOf("\n", from); at >= 0 && at < last.to; at = text.indexOf("\n", at + 1)) line++;
    from = last.to + 1;
  }
}

export const valuesOf = ({ cells }: Line): string[] => cells.map((own) => own.value);

/** A cell's text for that value, with the quotes or the spaces of the text that it replaces. */
export function written(value: string, separator: string, old = ""): string {
  const flat = value.replace(/\s*[\r\n]\s*/g, " ").trim();
  const guarded = FORMULA.test(flat) && !NUMBER.test(flat) ? `'${flat}` : flat;
  if (old.startsWith('"') || guarded.includes(separator) || guarded.includes('"'))
    return `"${guarded.replaceAll('"', '""')}"`;
  const [, before = "", after = ""] = /^( *)(?:.*[^ ])?( *)$/s.exec(old) ?? [];
  return before + guarded + after;
}
