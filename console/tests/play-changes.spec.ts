// What the changes in the script and part editors, and the phrase picker, make of a text.

import { expect, test } from "@playwright/test";
import { adopted, copiesFor, triedBefore, withoutPart } from "../src/studio/parts/adoption";
import { withoutBlock, withoutStep, withStep, withStepMoved } from "../src/studio/parts/changes";
import { partsOf } from "../src/studio/parts/parts";
import { rowsOf, spotBeyond } from "../src/studio/parts/rows";
import { recognised, unfolded } from "../src/studio/phrases/recognition";
import { found, labelOf } from "../src/studio/phrases/search";
import {
  filled,
  firstGap,
  isSlot,
  joined,
  type Part,
  phraseOf,
  slotFor,
  unjoined,
  wordsOf,
} from "../src/studio/phrases/sentence";
import type { Edited } from "../src/studio/play/edits";
import { type Line, lineAt, type Outline, parse } from "../src/studio/play/outline";
import { withEdge, withoutScene } from "../src/studio/script/changes";
import { scriptsOf } from "../src/studio/script/scripts";

const text = (...rows: string[]) => `${rows.join("\n")}\n`;
const find = (outline: Outline, words: string) => outline.lines.find((line) => line.words === words) as Line;
const play = (file: string, own: string) => ({ file, isLibrary: file.startsWith("library"), outline: parse(own) });
const written = ({ text, line }: Edited) => lineAt(parse(text), line).words;

test("a second step in a row wraps it in together, and taking either out unwraps it", () => {
  const before = parse(text("to x:", "  # Why.", "  go to Kim  # Now.", "  wave"));
  const edited = withStep(before, { beside: find(before, "go to Kim") }, "meanwhile shout", false);
  expect(edited.text).toBe(
    text("to x:", "  together:", "    # Why.", "    go to Kim  # Now.", "    meanwhile shout", "  wave"),
  );
  const after = parse(edited.text);
  expect(withoutStep(after, find(after, "meanwhile shout")).text).toBe(before.text);
  expect(withoutStep(after, find(after, "go to Kim")).text).toBe(text("to x:", "  shout", "  wave"));
});

test("a step is dragged from one shared row into another", () => {
  const outline = parse(text("to x:", "  a", "  together:", "    b", "    c", "  d"));
  const moved = (destination: Parameters<typeof withStepMoved>[2]) => {
    const edited = withStepMoved(outline, find(outline, "c"), destination);
    expect(written(edited)).toBe("c");
    return edited.text;
  };
  expect(moved({ beside: find(outline, "a") })).toBe(text("to x:", "  together:", "    a", "    c", "  b", "  d"));
  expect(moved({ beside: find(outline, "d") })).toBe(text("to x:", "  a", "  b", "  together:", "    d", "    c"));
  expect(moved({ before: find(outline, "together") })).toBe(text("to x:", "  a", "  c", "  b", "  d"));
  expect(moved({ after: find(outline, "together") })).toBe(text("to x:", "  a", "  b", "  c", "  d"));
});

test("a step goes down through every branch and back up, and never parts an if from its otherwise", () => {
  const start = text("to x:", "  me", "  if a:", "    b", "  otherwise:", "    c", "  try d", "  on failure:", "    e");
  const shifted = (own: string, direction: "up" | "down") => {
    const outline = parse(own);
    const spot = spotBeyond(
      find(outline, "me"),
      rowsOf(outline.roots[0], () => []),
      direction,
    );
    return spot && withStepMoved(outline, find(outline, "me"), spot).text;
  };
  const texts = [start];
  for (let next = shifted(start, "down"); next; next = shifted(next, "down")) texts.push(next);
  expect(texts.map((own) => find(parse(own), "me").parent?.words)).toEqual([
    "to x",
    "if a",
    "if a",
    "otherwise",
    "otherwise",
    "to x",
    "on failure",
    "on failure",
    "to x",
  ]);
  expect(texts.slice(1).map((own) => shifted(own, "up"))).toEqual(texts.slice(0, -1));
});

test("a block goes with all its branches, or leaves their steps", () => {
  const outline = parse(text("to x:", "  if a:", "    b", "  otherwise:  # Else.", "    c", "  d"));
  expect(withoutStep(outline, find(outline, "if a")).text).toBe(text("to x:", "  d"));
  expect(withoutBlock(outline, find(outline, "otherwise")).text).toBe(text("to x:", "  b", "  # Else.", "  c", "  d"));
});

test("a together whose steps share a column, or have none, is a band", () => {
  const outline = parse(
    text(
      "to x:",
      "  together:",
      "    legs",
      "    voice",
      "  together:",
      "    legs",
      "    legs",
      "  together:",
      "    wait",
    ),
  );
  const rows = rowsOf(outline.roots[0], (line) => [line.words]);
  expect(rows.map((row) => row.type)).toEqual(["cells", "band", "cells", "cells", "band", "wide"]);
});

test("a library's method is copied with those that are tried before it, and can be given up again", () => {
  const library = [
    "model m plays Staff while a:",
    "    to go <p> if b:",
    "        c",
    "role Staff:",
    "    # Last.",
    "    to go <q>:",
    "        d",
  ];
  const plays = [
    play("own.play", text("use l", "", "script s:", "\tscene a:")),
    play("library/l.play", text(...library)),
  ];
  const parts = partsOf(plays);
  const [draft] = adopted(plays, [...triedBefore(parts[1], parts), parts[1]]);
  const model = ["model m:", "\tto go <p> if b:", "\t\tc", ""];
  expect(draft.text).toBe(
    text("use l", "", ...model, "role Staff:", "\t# Last.", "\tto go <q>:", "\t\td", "", "script s:", "\tscene a:"),
  );

  const now = plays.with(0, play(draft.file, draft.text));
  expect(partsOf(now).map((own) => [own.id, own.original !== null])).toEqual(parts.map((own) => [own.id, true]));
  const copies = partsOf(now);
  expect(withoutPart(copies[1], copies, now)).toBe(text("use l", "", ...model, "script s:", "\tscene a:"));
});

test("an inherited method is copied for one role, after those that are tried before it", () => {
  const staff = ["role Staff:", "  to go if a:", "    b", "  to go:", "    c", "  when d:", "    go", ""];
  const shaken = ["model shaken plays Person while e:", "  to rest:", "    f"];
  const plays = [play("own.play", text(...staff, ...shaken))];
  const [parts, warden] = [partsOf(plays), { role: "Warden", model: null }];
  const copies = parts.map((own) => copiesFor(warden, own, parts));
  expect(copies.map((own) => own.length)).toEqual([1, 2, 0, 0]);
  expect(adopted(plays, copies[1])[0].text).toBe(
    text(...staff, ...shaken, "", "role Warden:", "  to go if a:", "    b", "  to go:", "    c"),
  );
  expect(copiesFor(parts[0].holder, parts[0], parts)).toEqual([]);
});

test("a copy that a later one must not overtake goes back to the library's steps, and stays", () => {
  const rows = (first: string) => ["role Staff:", "    to go if a:", `        ${first}`, "", "    to go:", "        c"];
  const plays = [play("own.play", text("use l", ...rows("mine"))), play("library/l.play", text(...rows("b")))];
  const parts = partsOf(plays);
  expect(withoutPart(parts[0], parts, plays)).toBe(text("use l", ...rows("b")));
});

test("the edges into a deleted scene are led elsewhere, or go with it", () => {
  const rows = [
    "Script s:",
    "  scene a:",
    '    choice "x -> b"→B  # Kept.',
    "    then -> end",
    "  scene b:",
    "    after 1 s -> b",
  ];
  const [script] = scriptsOf([play("own.play", text(...rows))]);
  const [a, b] = script.scenes;
  expect(withoutScene(script, b, "fail")).toBe(text(rows[0], rows[1], '    choice "x -> b"→fail  # Kept.', rows[3]));
  expect(withoutScene(script, b, null)).toBe(text(rows[0], rows[1], rows[3]));
  expect(withEdge(script, a, undefined, "after 2 s", "c", true).text).toBe(
    text(...rows.slice(0, 3), "    after 2 s -> c", rows[3], "  scene c:", ...rows.slice(4)),
  );
});

test("joined conditions are bracketed where they would be read another way", () => {
  const join = (root: ReturnType<typeof slotFor>, word: "and" | "or", words: string) => {
    const next = joined(root, [], word);
    return filled(next, firstGap(next) ?? [], [words]);
  };
  const condition = (words: string) => slotFor("condition", { type: "condition" }, words);
  const three = join(join(condition("a"), "or", "b"), "and", "c");
  expect(wordsOf(three)).toBe("(a or b) and c");
  expect(wordsOf(unjoined(three, [4]) ?? "")).toBe("a or b");
  expect(wordsOf(join(condition("no Door d where a"), "and", "b"))).toBe("(no Door d where a) and b");
  expect(wordsOf(join(condition("(a) or (b)"), "and", "c"))).toBe("((a) or (b)) and c");
  expect(wordsOf(join(condition('you hear someone say "a or b"'), "and", "c"))).not.toContain("(");
});

test("a written line is split into the phrase that fits it most closely", () => {
  const [thing, words] = [
    ["thing", { type: "whom" }],
    ["words", { type: "text" }],
  ] as Parameters<typeof phraseOf>[2][];
  const phrases = [phraseOf("", null, "say ", thing), phraseOf("", null, "say ", words, " to ", thing)];
  expect(recognised("SAY  “Go to bed” to Kim", phrases)?.map(wordsOf)).toEqual(["SAY  ", "“Go to bed”", " to ", "Kim"]);
  expect(recognised("wave", phrases)).toBeNull();
});

test("a written condition unfolds into its halves, and one with a where is left whole", async () => {
  const offered = async () => [phraseOf("", null, "not ", ["condition", { type: "condition" }])];
  const outline = (part: Part): unknown => (isSlot(part) ? part.parts?.map(outline) : part);
  const of = async (words: string) => outline(await unfolded(slotFor("", { type: "condition" }, words), offered));
  expect(await of("a or not b AND c")).toEqual([["a"], " or ", [["not ", ["b"]], " AND ", ["c"]]]);
  expect(await of("no Door d where a and b")).toEqual(["no Door d where a and b"]);
});

test("each thing that a call gives a script is a slot of its own", async () => {
  const giving = (name: string) => phraseOf("", null, "start it", " with ", [name, { type: "name" }], ` as ${name}`);
  const parts = async (words: string) =>
    (await unfolded(slotFor("", { type: "direction" }, words), async () => [giving("a"), giving("b")])).parts;
  expect((await parts("start it with x as b and y as a"))?.filter(isSlot).map(wordsOf)).toEqual(["x", "y"]);
  expect(await parts("start it with x as c and y as a")).toEqual(["start it with x as c and y as a"]);
});

test("phrases are found by a sentence in other words, and by the choices in their slots", () => {
  const status = phraseOf("", null, "it is ", ["which", { type: "one_of", choices: ["a", "b", "c", "safe"] }]);
  const phrases = [phraseOf("", null, "it is open"), status];
  expect(found(phrases, "everyone is safe").map(labelOf)).toEqual(["it is safe"]);
});
