// A part's lines as the rows of the grid, and the places to which a row can move.

import type { Problem } from "../../generated/editing";
import type { Run, Spot } from "../play/edits";
import type { Line } from "../play/outline";
import { folded, masked, opens } from "../play/words";

export const EXECUTORS = ["goal", "legs", "hands", "voice", "gaze", "face", "posture"];

/** A step, and the columns that it takes, in order. */
export interface Cell {
  line: Line;
  columns: number[];
}

interface Placed {
  line: Line;
  /** The blocks that it is in, the outermost first. */
  within: Line[];
}

export type Row =
  /** One step, or the steps of a `together`. */
  | (Placed & { type: "cells"; cells: Cell[] })
  /** A step that takes no column. */
  | (Placed & { type: "wide" })
  /** The first line of a block. */
  | (Placed & { type: "band" })
  /** Stands for the steps that the block `line` has yet to be given. */
  | (Placed & { type: "vacancy" });

export const isBlock = (line: Line): boolean => line.hasColon || line.children.length > 0;
export const isTogether = (line: Line | null): boolean => folded(line?.words ?? "") === "together";

/** The grid shows in its own way that a block has no steps. */
export const isWorthSaying = ({ message }: Problem): boolean => message !== "this has no steps";

/** It goes on from the line before, and means nothing without it. */
export function isSequel({ words }: Pick<Line, "words">): boolean {
  return opens(words, "otherwise", "else", "on failure");
}

/** An `if` with its `otherwise`, or a `try` with its `on failure`; of any other line, itself. */
export function clauseOf(line: Line): Run {
  const siblings = line.parent?.children ?? [line];
  const index = siblings.indexOf(line);
  const start = Math.max(
    0,
    siblings.findLastIndex((own, at) => at <= index && !isSequel(own)),
  );
  const end = siblings.findIndex((own, at) => at > index && !isSequel(own));
  const [first = line, ...rest] = siblings.slice(start, end < 0 ? undefined : end);
  return [first, ...rest];
}

export const endOf = (line: Line): Line => clauseOf(line).at(-1) ?? line;

export function columnsOf(executors: string[]): number[] {
  return EXECUTORS.flatMap((name, index) => (executors.includes(name) ? [index] : []));
}

/** Null unless each is one step with columns of its own. */
function cellsOf(lines: Line[], executorsOf: (line: Line) => string[]): Cell[] | null {
  const cells = lines.map((line) => ({ line, columns: columnsOf(executorsOf(line)) }));
  const taken = cells.flatMap((own) => own.columns);
  const isSingle = ({ line, columns }: Cell) =>
    columns.length > 0 && !isBlock(line) && clauseOf(line).length === 1 && !masked(line.words).includes(";");
  return cells.length > 0 && cells.every(isSingle) && new Set(taken).size === taken.length ? cells : null;
}

export function rowsOf(block: Line, executorsOf: (line: Line) => string[], within: Line[] = []): Row[] {
  if (block.children.length === 0) return [{ type: "vacancy", line: block, within }];
  return block.children.flatMap((line): Row[] => {
    const cells = cellsOf(isTogether(line) ? line.children : [line], executorsOf);
    if (cells) return [{ type: "cells", line, within, cells }];
    if (!isBlock(line)) return [{ type: "wide", line, within }];
    return [{ type: "band", line, within }, ...rowsOf(line, executorsOf, [...within, line])];
  });
}

const topOf = (block: Line): Spot => (block.children[0] ? { before: block.children[0] } : { under: block });

/** Just under the row, as it is drawn: under a band is inside it. */
export function spotBelow({ type, line }: Row): Spot {
  return type === "band" || type === "vacancy" ? topOf(line) : { after: endOf(line) };
}

/** Just over the row. Over an `otherwise` is the end of the branch before. */
export function spotAbove({ type, line }: Row): Spot {
  if (type === "vacancy") return { under: line };
  const clause = clauseOf(line);
  const branch = clause[clause.indexOf(line) - 1];
  return branch && isBlock(branch) ? { under: branch } : { before: clause[0] };
}

/** One place up or down, into and out of blocks on the way. Null at the part's end. */
export function spotBeyond(line: Line, rows: Row[], direction: "up" | "down"): Spot | null {
  const [clause, isUp] = [clauseOf(line), direction === "up"];
  const isBand = (own: Line) => rows.some((row) => row.type === "band" && row.line === own);
  const parent = line.parent as Line;
  const neighbour = parent.children[parent.children.indexOf(isUp ? clause[0] : endOf(line)) + (isUp ? -1 : 1)];
  const enter = (block: Line) => (isUp ? { under: block } : topOf(block));
  const pass = (own: Line) => (isUp ? { before: clauseOf(own)[0] } : { after: endOf(own) });
  const band =
    neighbour &&
    clauseOf(neighbour)
      .filter(isBand)
      .at(isUp ? -1 : 0);
  if (neighbour) return band ? enter(band) : pass(neighbour);
  if (!isBand(parent)) return null;
  const branches = clauseOf(parent);
  const branch = branches[branches.indexOf(parent) + (isUp ? -1 : 1)];
  return branch && isBand(branch) ? enter(branch) : pass(parent);
}
