// The one history of all the files, and what becomes of it when they change on disk. These need no browser.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import type { Document } from "../src/generated/editing";
import { keepBoth, mergedWith, rebase, reconcile, takeTheirs, useConflicts } from "../src/studio/disk";
import { edit, load, redo, rewrite, textOf, undo, unsavedOf, useDocuments } from "../src/studio/documents";

const FILES = ["a.play", "b.play", "new.play"];

const play = (file: string, text: string): Document => ({ file, job: "play", text, version: `of ${text}` });
const texts = () => Object.fromEntries(useDocuments.getState().documents.map((own) => [own.file, own.text]));
const unsaved = () => unsavedOf(useDocuments.getState()).map(({ file, version }) => [file, version]);
const conflicts = () => useConflicts.getState().conflicts;

const anyText = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "é", "🔥", "🔦"), maxLength: 30 });
const anyEdit = fc.record({
  file: fc.constantFrom(...FILES),
  spots: fc.array(fc.tuple(fc.nat(), fc.nat(), anyText), { minLength: 1, maxLength: 3 }),
  isWhole: fc.boolean(),
  mergeKey: fc.constantFrom(undefined, "drag", "type"),
});

/** Makes it, and returns the text that it should have left. */
function make({ file, spots, isWhole, mergeKey }: typeof anyEdit extends fc.Arbitrary<infer T> ? T : never): string {
  const text = textOf(file);
  const offsets = spots.flatMap(([from, to]) => [from, to].map((own) => own % (text.length + 1))).sort((a, b) => a - b);
  const changes = spots.map(([, , insert], at) => ({ file, from: offsets[2 * at], to: offsets[2 * at + 1], insert }));
  const pieces = changes.map(({ to, insert }, at) => insert + text.slice(to, changes[at + 1]?.from));
  const meant = text.slice(0, offsets[0]) + pieces.join("");
  if (isWhole) rewrite("Rewrite", [{ file, text: meant }], mergeKey);
  else edit("Edit", changes, mergeKey);
  return meant;
}

test.beforeEach(() => useConflicts.setState({ conflicts: [] }));

test("any edits are undone to the very texts, and redone to the very texts", () => {
  fc.assert(
    fc.property(anyText, anyText, fc.array(anyEdit, { maxLength: 12 }), (a, b, edits) => {
      load([play("a.play", a), play("b.play", b)]);
      for (const own of edits) expect(make(own)).toBe(textOf(own.file));
      const edited = FILES.map(textOf);
      while (undo());
      expect(texts()).toEqual({ "a.play": a, "b.play": b });
      expect(unsaved()).toEqual([]);
      while (redo());
      expect(FILES.map(textOf)).toEqual(edited);
    }),
  );
});

test("whatever comes from the disk, no edit is lost unasked, and the history still leads back", () => {
  fc.assert(
    fc.property(anyText, anyEdit, anyText, (first, own, theirs) => {
      load([play("a.play", first)]);
      const mine = make({ ...own, file: "a.play" });
      fc.pre(mine !== first);
      reconcile([play("a.play", theirs)]);
      expect(textOf("a.play")).toBe(mine);
      expect(conflicts().length).toBe(theirs === first || theirs === mine ? 0 : 1);
      conflicts().forEach(takeTheirs);
      while (undo());
      expect(textOf("a.play")).toBe(first);
    }),
  );
});

test("edits with one key are one step, until another comes between", () => {
  load([play("a.play", "")]);
  for (const [text, key] of [["a", "type"], ["ab", "type"], ["abc"], ["abcd", "type"]])
    rewrite("Type", [{ file: "a.play", text }], key);
  expect([1, 2, 3].map(() => undo() && textOf("a.play"))).toEqual(["abc", "ab", ""]);
});

test("changes that overlap are refused, and none is made", () => {
  load([play("a.play", "abcdef")]);
  const changes = [0, 2].map((from) => ({ file: "a.play", from, to: from + 3, insert: "" }));
  expect(() => edit("Edit", changes)).toThrow("does not fit a.play");
  expect(textOf("a.play")).toBe("abcdef");
});

test("a file that is not edited here follows the disk, and one that is outlasts its removal", () => {
  load([play("a.play", "a"), play("b.play", "b"), play("c.play", "c")]);
  rewrite("Type", [{ file: "c.play", text: "mine" }]);
  expect(reconcile([play("a.play", "theirs"), play("d.play", "d")])).toEqual(["a.play", "d.play"]);
  expect(texts()).toEqual({ "a.play": "theirs", "c.play": "mine", "d.play": "d" });
  expect(unsaved()).toEqual([["c.play", null]]);
});

test("a conflict is saved over only once mine or both are kept, and both only if they lie apart", () => {
  const dispute = (theirs: string) => {
    load([play("a.play", "1\n2\n3\n4\n5\n")]);
    rewrite("Type", [{ file: "a.play", text: "one\n2\n3\n4\n5\n" }]);
    reconcile([play("a.play", theirs)]);
    expect(unsaved()).toEqual([["a.play", "of 1\n2\n3\n4\n5\n"]]);
    return conflicts()[0];
  };
  const near = dispute("uno\n2\n3\n4\n5\n");
  expect(mergedWith(near)).toBeNull();
  rebase(near);
  expect([unsaved(), conflicts()]).toEqual([[["a.play", near.version]], []]);

  const far = dispute("1\n2\n3\n4\nfive\n");
  keepBoth(far, mergedWith(far) ?? "");
  expect([textOf("a.play"), unsaved()]).toEqual(["one\n2\n3\n4\nfive\n", [["a.play", far.version]]]);
});
