// The edits of `.play` texts, on every example, template and library, each laid out in several ways.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { insert, move, passageOf, remove, replace, type Spot, unwrap, wrap } from "../src/studio/play/edits";
import { isWithin, type Line, lineAt, type Outline, parse, siblingsOf } from "../src/studio/play/outline";
import { asName, asWord, quoted } from "../src/studio/play/words";

const TEXTS = ["examples", "crates/callboard/library", "crates/cli/templates"].flatMap((name) => {
  const folder = resolve(import.meta.dirname, "../..", name);
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((own) => own.endsWith(".play"));
  return files.map((file) => readFileSync(resolve(folder, file), "utf8"));
});
const LAYOUTS: ((text: string) => string)[] = [
  (text) => text,
  (text) => text.replace(/^( {4})+/gm, (indent) => "\t".repeat(indent.length / 4)),
  (text) => text.replace(/^( {4})+/gm, (indent) => " ".repeat(indent.length / 2)),
  (text) => text.replace(/\n\n/g, "\n").trimEnd(),
  (text) => text.replace(/^.*\S$/gm, (row, at) => (at % 3 ? row : `${row}  # "note" ${at}`)),
  (text) => text.replace(/"([^"\n]*)"/g, "“$1 #1”").toUpperCase(),
];
const OUTLINES = TEXTS.flatMap((text) => LAYOUTS.map((layout) => parse(layout(text))));

const pick = <T>(all: T[], index: number) => all[index % all.length];
const places = fc.tuple(fc.nat(), fc.noBias(fc.nat()), fc.noBias(fc.nat())).map(([file, one, other]) => {
  const outline = pick(OUTLINES, file);
  return {
    outline,
    line: pick(outline.lines, one),
    other: pick(outline.lines, other),
    toString: () => `${file} ${one}`,
  };
});
const sides = fc.constantFrom("before", "after");
const typed = fc.string({ unit: fc.constantFrom(..."ab 1#\"“”„'’\n\r\t:.,->$é😀\u2028") });
// A smaller index is no simpler a case, so a failure is not shrunk.
const numRuns = Number(process.env.PROPTEST_CASES ?? 300);
const check = (property: Parameters<typeof fc.assert>[0]) => fc.assert(property, { numRuns, endOnFailure: true });

const filled = (rows: string[]) => rows.filter((row) => row.trim());
const without = ({ rows }: Outline, line: Line) => filled(rows.toSpliced(line.first - 1, line.last - line.first + 1));
const shape = (line: Line): unknown => [line.words, line.comments, line.runOn.length, line.children.map(shape)];
const spotOf = (side: string, line: Line) => ({ [side]: line }) as Spot;

test("the lines of a text are where they say, and hold every row that is not blank or a comment", () => {
  expect(TEXTS.length).toBeGreaterThan(20);
  for (const { text, rows, lines } of OUTLINES) {
    expect(lines.map((line) => text.slice(line.from, line.to))).toEqual(lines.map((line) => line.words));
    const said = (own: string[]) => filled(own).filter((row) => !/^\s*#/.test(row)).length;
    expect(lines.length + said(lines.flatMap((line) => line.runOn))).toBe(said(rows));
  }
});

test("an inserted line is where it was put, and removing it gives back the text", () => {
  const passages = fc.constantFrom("wave", "scene new:\n    then -> end", "# Why.\nif you see Kim:\n    wave");
  check(
    fc.property(places, sides, passages, ({ outline, line }, side, passage) => {
      const edited = insert(outline, spotOf(side, line), passage);
      const after = parse(edited.text);
      const added = lineAt(after, edited.line);
      expect(shape(added)).toEqual(shape(parse(passage).roots[0]));
      const index = siblingsOf(after, added).indexOf(added);
      expect(shape(siblingsOf(after, added)[side === "before" ? index + 1 : index - 1])).toEqual(shape(line));
      expect(remove(after, [added]).text).toBe(outline.text);
    }),
  );
});

test("removing a line takes its own rows and comments, and no others", () => {
  check(
    fc.property(places, ({ outline, line }) => {
      const after = parse(remove(outline, [line]).text);
      expect(filled(after.rows)).toEqual(without(outline, line));
      const kept = outline.lines.filter((own) => !isWithin(own.number, line));
      expect(after.lines.map((own) => [own.words, own.comments])).toEqual(kept.map((own) => [own.words, own.comments]));
    }),
  );
});

test("whatever is typed stays in its line, and replacing it again gives back the text", () => {
  check(
    fc.property(places, typed, ({ outline, line }, text) => {
      fc.pre(!/^(order|script) /i.test(line.words));
      const words = `say ${quoted(text)} to ${asName(`x ${text}`)} as ${asWord(`x${text}`)}`;
      const after = parse(replace(outline, line, words).text);
      expect(shape(lineAt(after, line.number))).toEqual(shape({ ...line, words }));
      expect(after.rows.toSpliced(line.number - 1, 1)).toEqual(outline.rows.toSpliced(line.number - 1, 1));
      expect(replace(after, lineAt(after, line.number), line.words).text).toBe(outline.text);

      const raw = parse(replace(outline, line, `say ${text}`).text);
      expect(raw.lines.map((own) => own.number)).toEqual(outline.lines.map((own) => own.number));
      expect(raw.rows[line.number - 1]).toContain(
        outline.rows[line.number - 1].slice(line.indent.length + line.words.length),
      );
    }),
  );
});

test("a moved line takes its comments and all under it, and moves back", () => {
  check(
    fc.property(places, sides, ({ outline, line, other }, side) => {
      // An order is one only inside a script.
      fc.pre(!isWithin(other.number, line) && !/^\s*order /im.test(outline.text));
      const edited = move(outline, [line], spotOf(side, other));
      const after = parse(edited.text);
      const moved = lineAt(after, edited.line);
      expect(shape(moved)).toEqual(shape(line));
      expect(moved.parent?.words).toBe(other.parent?.words);
      expect(without(after, moved)).toEqual(without(outline, line));

      // A file's only indented line takes the file's habit with it.
      if (after.lines.length === after.roots.length) return;
      // A spot does not say on which side of a free comment it is.
      const all = siblingsOf(outline, line);
      const held = all.flatMap((own) => filled(outline.rows.slice(own.first - 1, own.last)));
      if (held.length < filled(outline.rows.slice(line.parent?.number ?? 0, line.parent?.last)).length) return;
      const rest = (own: Outline, gone: Line) => own.lines.filter((each) => !isWithin(each.number, gone));
      const now = (old: Line) => rest(after, moved)[rest(outline, line).indexOf(old)];
      const next = all[all.indexOf(line) + 1];
      const back = move(after, [moved], next ? { before: now(next) } : { under: line.parent && now(line.parent) }).text;
      expect(filled(back.split("\n"))).toEqual(filled(outline.rows));
      if (line.parent === other.parent) expect(back).toBe(outline.text);
    }),
  );
});

test("wrapping changes only the indentation of what is wrapped, and unwrapping gives back the text", () => {
  check(
    fc.property(places, ({ outline, line }) => {
      fc.pre(line.parent !== null);
      const edited = wrap(outline, [line], "together");
      const after = parse(edited.text);
      const block = lineAt(after, edited.line);
      expect(shape(block)).toEqual(["together", [], 0, [shape(line)]]);
      expect(without(after, block)).toEqual(without(outline, line));
      expect(unwrap(after, block)).toEqual({ text: outline.text, line: line.number });
    }),
  );
});

test("new lines follow the file's habits", () => {
  const added = (text: string, passage: string) => {
    const outline = parse(text);
    return insert(outline, { under: outline.roots.at(-1) ?? null }, passage).text;
  };
  const scene = "scene c:\n    then -> end";
  expect(added("script s:\n\tscene a:\n\t\tthen -> b\n\tscene b:\n\t\tthen -> c", scene)).toMatch(
    /-> c\n\tscene c:\n\t\tthen -> end$/,
  );
  expect(added("script s:\n  scene a:\n    then -> c\n", scene)).toMatch(/-> c\n\n {2}scene c:\n {4}then -> end\n$/);
  expect(added("to x:\n    wave\n", passageOf("repeat # on and on", true))).toBe(
    "to x:\n    wave\n    repeat:  # on and on\n",
  );
  expect(added("", "use fire")).toBe("use fire\n");
});

test("an order runs on in the rows under it, whatever they hold", () => {
  const text = 'Script s:\n  Scene a:\n    ORDER Kim: go to #3\n      say "a\n\n        b: c\n    then -> end # "x\n';
  const [order, edge] = parse(text).roots[0].children[0].children;
  expect([order.words, order.runOn.length, order.children]).toEqual(["ORDER Kim: go to #3", 3, []]);
  expect([edge.words, edge.comments]).toEqual(["then -> end", ['"x']]);
});

test("unwrapping keeps the comments of the line that goes", () => {
  const outline = parse("to x:\n    # Both.\n    together:  # At once.\n        wave\n");
  expect(unwrap(outline, outline.lines[1])).toEqual({
    text: "to x:\n    # Both.\n    # At once.\n    wave\n",
    line: 4,
  });
});
