// Makes sense of a list of people that was not written as a cast: its own headings, split names and sections.

import { squash } from "../../wording";
import { usualColumn } from "./columns";

const FIRST_NAME = /^(firstnames?|forenames?|givennames?)$/;
const SURNAME = /^(surname|lastname|familyname)$/;
const OTHER_TITLES = Object.entries({
  name: /^((whole|full|staff|employee|resident|patient|pupil|first|fore|given|sur|last|family)('?s)?names?|staffmember)$/,
  kind: /^(job|jobtitle|jobrole|post|position|occupation|designation|type|category)$/,
  location: /^(room|bedroom)(no\.?|number)?$|^(place|area|where)$/,
  count: /^(howmany|headcount|quantity)$/,
});

/** The column of a cast that such a heading stands for. */
export function columnMeantBy(title: string): string | undefined {
  return usualColumn(title) ?? OTHER_TITLES.find(([, form]) => form.test(squash(title)))?.[0];
}

/** One word such as "Bedroom" could as well be a value. */
export function isHeader(cells: string[]): boolean {
  return cells.some(usualColumn) || cells.filter(columnMeantBy).length > 1;
}

/** With one column for the first name and the surname, if they have one each. */
export function withWholeNames(titles: string[], rows: string[][]): { titles: string[]; rows: string[][] } {
  const [first = -1, last = -1] = [FIRST_NAME, SURNAME].map((form) =>
    titles.findIndex((own) => form.test(squash(own))),
  );
  if (first < 0 || last < 0) return { titles, rows };
  const joined = (row: string[], name: string) =>
    Array.from({ length: Math.max(row.length, titles.length) }, (_, index) =>
      index === first ? name : (row[index] ?? ""),
    ).toSpliced(last, 1);
  return {
    titles: joined(titles, "Whole name"),
    rows: rows.map((row) => joined(row, `${row[first] ?? ""} ${row[last] ?? ""}`.trim())),
  };
}

/** What people write in a cell so as not to leave it empty. */
export const isFiller = (cell: string): boolean => /^(n\/a|[-–—?]+)$/i.test(cell);

const isInCapitals = (text: string) => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

/** A lone cell over a full row heads a section if it stands apart, is in capitals or ends in a colon. */
export function isSectionHeading(row: string[], next: string[], isAfterGap: boolean): boolean {
  const [text, ...others] = row.filter(Boolean);
  if (!text || others.length > 0 || next.filter(Boolean).length < 2) return false;
  return isAfterGap || text.endsWith(":") || (isInCapitals(text) && !isInCapitals(next[row.indexOf(text)] ?? ""));
}
