// What the editors ask of the server about the texts as they now are.

import type {
  Asking,
  Catalogue,
  Deed,
  Draft,
  Hint,
  Imported,
  Importing,
  Mark,
  Phrase,
  Problem,
  Question,
  Suggestion,
  Survey,
  Text,
  Upload,
} from "../generated/editing";
import { unsavedOf, useDocuments } from "./documents";
import { post } from "./requests";

export { asRefused, Refused } from "./requests";

export interface Answers {
  problems: Problem[];
  glance: Problem[];
  survey: Survey;
  catalogue: Catalogue;
  marks: Mark[];
  suggestions: Suggestion[];
  choices: Phrase[];
  hint: Hint | null;
  rename: Draft[];
  format: Text;
  deeds: Deed[];
}

/** It sends the unsaved texts, with `more` over them. */
export function ask<Q extends Question>(question: Q, more: Draft[] = []): Promise<Answers[Q["type"]]> {
  const unsaved = unsavedOf(useDocuments.getState()).filter(({ file }) => !more.some((own) => own.file === file));
  const drafts = [...unsaved, ...more].map(({ file, text }) => ({ file, text }));
  return post("ask", { drafts, question } satisfies Asking);
}

export function uploadOf(file: string, contents: Blob): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ file, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file} cannot be read`));
    reader.readAsDataURL(contents);
  });
}

export async function importDrawing(file: File, units: string | null): Promise<Imported> {
  return post("import", { drawing: await uploadOf(file.name, file), units } satisfies Importing);
}

/** A workbook or a CSV file in any encoding, as CSV. */
export async function readTable(file: File): Promise<string> {
  return (await post<Text>("table", await uploadOf(file.name, file))).text;
}
