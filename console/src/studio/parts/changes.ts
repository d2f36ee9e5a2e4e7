// What each change in the grid does to the text.

import {
  type Edited,
  insert,
  move,
  passageOf,
  type Run,
  remove,
  replace,
  type Spot,
  unwrap,
  wrap,
} from "../play/edits";
import { type Line, lineAt, type Outline, parse } from "../play/outline";
import { opens } from "../play/words";
import { clauseOf, isSequel, isTogether } from "./rows";

/** Beside a row's steps, or as a row of its own. */
export type Destination = { beside: Line } | Spot;

const MEANWHILE = /^meanwhile\s+/i;

/** "meanwhile" means nothing outside a `together`. */
function settled({ text, line }: Edited): Edited {
  const outline = parse(text);
  const own = lineAt(outline, line);
  const isStray = MEANWHILE.test(own.words) && !isTogether(own.parent);
  return isStray ? replace(outline, own, own.words.replace(MEANWHILE, "")) : { text, line };
}

/** Unwraps the `together` on that line, if it is down to one step. `edited.line` follows the line that it names. */
function loosened(edited: Edited, number: number): Edited {
  const outline = parse(edited.text);
  const block = lineAt(outline, number);
  const [only] = block.children;
  if (!isTogether(block) || !only || clauseOf(only).length < block.children.length) return edited;
  const { text } = settled(unwrap(outline, block));
  const lost = outline.rows.length - text.split("\n").length;
  return { text, line: edited.line > number ? edited.line - lost : edited.line };
}

export function withStep(outline: Outline, destination: Destination, words: string, isBlock: boolean): Edited {
  const passage = passageOf(words, isBlock);
  if (!("beside" in destination)) return insert(outline, destination, passage);
  const { beside } = destination;
  if (isTogether(beside)) return insert(outline, { under: beside }, passage);
  const wrapped = wrap(outline, [beside], "together");
  const next = parse(wrapped.text);
  return insert(next, { under: lineAt(next, wrapped.line) }, passage);
}

/** An `if` takes its `otherwise` with it, which can also go alone. */
export function withoutStep(outline: Outline, line: Line): Edited {
  const edited = remove(outline, isSequel(line) ? [line] : clauseOf(line));
  return line.parent ? loosened(edited, line.parent.number) : edited;
}

function movedTo(outline: Outline, run: Run, spot: Spot): Edited {
  const [{ parent }, moved] = [run[0], move(outline, run, spot)];
  if (!parent || !isTogether(parent)) return settled(moved);
  // What went up past its `together` has pushed that down.
  const size = (run.at(-1) ?? run[0]).last - run[0].first + 1;
  const isAbove = moved.line - (run[0].number - run[0].first) <= parent.first;
  return loosened(settled(moved), parent.number + (isAbove ? size : 0));
}

export function withStepMoved(outline: Outline, line: Line, destination: Destination): Edited {
  if (!("beside" in destination)) return movedTo(outline, clauseOf(line), destination);
  const { beside } = destination;
  if (isTogether(beside)) return movedTo(outline, clauseOf(line), { under: beside });
  const wrapped = wrap(outline, [beside], "together");
  const next = parse(wrapped.text);
  const own = lineAt(next, line.number + (line.number > beside.number ? 1 : 0));
  return movedTo(next, clauseOf(own), { under: lineAt(next, wrapped.line) });
}

/** A block's steps stay, and those of every branch. */
export function withoutBlock(outline: Outline, line: Line): Edited {
  const unwrapped = (own: Outline, { number }: Line) => {
    const plain = lineAt(own, number)
      .children.filter((step) => isTogether(line) && MEANWHILE.test(step.words))
      .reduce(
        (each, step) => parse(replace(each, lineAt(each, step.number), step.words.replace(MEANWHILE, "")).text),
        own,
      );
    return parse(unwrap(plain, lineAt(plain, number)).text);
  };
  const clause = clauseOf(line);
  return { text: clause.reduceRight(unwrapped, outline).text, line: clause[0].number };
}

/** The line that could go on from this one's clause, if it has none such. */
export function sequelFor(line: Line): "otherwise" | "on failure" | null {
  const [first, ...rest] = clauseOf(line);
  if (opens(first.words, "try")) return rest.length === 0 ? "on failure" : null;
  const isClosed = rest.some(({ words }) => !opens(words, "otherwise if", "else if"));
  return opens(first.words, "if") && !isClosed ? "otherwise" : null;
}
