// Where a part of the scenario's own is written, and how one of the library's becomes one.

import type { Draft } from "../../generated/editing";
import { excerpt, insert, remove, type Spot } from "../play/edits";
import { homeFor, type Play } from "../play/files";
import { type Line, lineAt, parse } from "../play/outline";
import { opens } from "../play/words";
import { type Holder, holdersOf, isSameRole, keyOf, type Part, rivalsOf } from "./parts";

/** Before the scripts, as the examples have it. */
function spotForBehaviour({ outline: { roots } }: Play): Spot {
  const last = roots.findLast((line) => opens(line.words, "role", "model", "to"));
  const later = roots.find((line) => opens(line.words, "script", "objective", "test"));
  return last ? { after: last } : later ? { before: later } : { under: null };
}

/** The scenario's own line for that role or model, in a text to which it is added if there is none. */
export function homeOf(plays: Play[], holder: Holder): { play: Play; line: Line } {
  const own = holdersOf(plays).findLast((each) => !each.play.isLibrary && keyOf(each.holder) === keyOf(holder));
  if (own) return own;
  const play = homeFor(plays, "role", "model");
  const heading = holder.model ? `model ${holder.model}:` : `role ${holder.role}:`;
  const { text, line } = insert(play.outline, spotForBehaviour(play), heading);
  const outline = parse(text);
  return { play: { ...play, outline }, line: lineAt(outline, line) };
}

function withCopy(plays: Play[], { play: library, line, holder }: Part): Play[] {
  const home = holder.role ? homeOf(plays, holder) : null;
  const play = home?.play ?? homeFor(plays, "to", "role", "model");
  const spot = home ? { under: home.line } : spotForBehaviour(play);
  const changed = { ...play, outline: parse(insert(play.outline, spot, excerpt(library.outline, line)).text) };
  const index = plays.findIndex(({ file }) => file === play.file);
  return index < 0 ? [changed, ...plays] : plays.with(index, changed);
}

/** The library's methods for the same goal that are tried before it. A copy of it alone would overtake them. */
export function triedBefore(part: Part, parts: Part[]): Part[] {
  const rivals = rivalsOf(part, parts);
  return rivals.slice(0, rivals.indexOf(part)).filter((own) => own.play.isLibrary);
}

export function adopted(plays: Play[], copies: Part[]): Draft[] {
  return copies
    .reduce(withCopy, plays)
    .filter((play) => !plays.includes(play))
    .map(({ file, outline }) => ({ file, text: outline.text }));
}

/**
 * What is copied to change an inherited method for one role alone: it, after those that it would otherwise overtake.
 * There is nothing for a reaction, as both would run, nor for a model that is not always in use.
 */
export function copiesFor(role: Holder, part: Part, repertoire: Part[]): Part[] {
  const ways = repertoire.filter((own) => own.goal === part.goal && !isSameRole(own.holder, role));
  const copies = ways.slice(0, ways.indexOf(part) + 1);
  const isBarred = !part.goal || role.model || copies.some((own) => own.holder.isConditional);
  return isBarred ? [] : copies.map((own) => ({ ...own, holder: role }));
}

/** With the line over it, if that only adds to a role or a model and would be left bare. */
export function withoutPart(part: Part, parts: Part[], plays: Play[]): string {
  const { play, line, holder, original } = part;
  const rivals = rivalsOf(part, parts);
  // A later copy would overtake the library's, so this one stays, with the library's steps.
  if (original && rivals.slice(rivals.indexOf(part) + 1).some((own) => own.original)) {
    const both = parse(insert(play.outline, { after: line }, excerpt(original.play.outline, original.line)).text);
    return remove(both, [lineAt(both, line.number)]).text;
  }
  const { parent } = line;
  const isDeclaredElsewhere = holdersOf(plays).some(
    (own) => own.line !== parent && keyOf(own.holder) === keyOf(holder),
  );
  const isBare = parent?.children.length === 1 && parent.comments.length === 0 && !/\splays\s/i.test(parent.words);
  return remove(play.outline, [isBare && isDeclaredElsewhere ? parent : line]).text;
}
