// Mends a value that the scenario does not know: in every row that has it, or by declaring it.

import type { Draft } from "../../generated/editing";
import { capitalised, squash, withArticle } from "../../wording";
import { insert } from "../play/edits";
import { homeFor, type Play } from "../play/files";
import { opens } from "../play/words";
import type { Table } from "./table";

export function rowsHolding({ rows }: Table, column: number, value: string): number[] {
  return rows.flatMap(({ cells }, row) => (squash(cells[column]?.value ?? "") === squash(value) ? row : []));
}

/** "Care assistant" as `CareAssistant`. Null if the cast's words would not be read as a kind's name. */
export function kindNamed(words: string): string | null {
  if (!/^\p{L}[\p{L}\p{N}\s_-]*$/u.test(words)) return null;
  return words
    .split(/[\s_-]+/)
    .map(capitalised)
    .join("");
}

/** After the last kind, or else the last `use`. */
export function withKind(plays: Play[], name: string, parent: string): Draft {
  const { file, outline } = homeFor(plays, "kind");
  const lastOf = (word: string) => outline.roots.findLast((own) => opens(own.words, word));
  const after = lastOf("kind") ?? lastOf("use");
  const line = `kind ${name} is ${withArticle(parent)}`;
  return { file, text: insert(outline, after ? { after } : { under: null }, line).text };
}
