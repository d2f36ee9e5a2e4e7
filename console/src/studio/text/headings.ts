// The declarations of a text, by its indentation alone, so that they are there whatever is wrong with it.

export interface Heading {
  line: number;
  /** Its first word. */
  sort: string;
  name: string;
  isInner: boolean;
}

const OUTER = /^()(\p{L}+) +([^#]*?):?\s*(#.*)?$/u;
const INNER = /^(\s+)(scene|fork|join|to) +([^#]*?):\s*(#.*)?$/i;

export function outlineOf(text: string): Heading[] {
  return text.split("\n").flatMap((own, index) => {
    const [, indent, sort, name = ""] = OUTER.exec(own) ?? INNER.exec(own) ?? [];
    if (!sort || sort.toLowerCase() === "use") return [];
    return { line: index + 1, sort: sort.toLowerCase(), name, isInner: indent !== "" };
  });
}
