// The cast's problems, by the row and the cell that each is about.

import type { Problem } from "../../generated/editing";
import { correctionOf } from "../correction";
import type { Table } from "./table";

export const HEADER = -1;

export interface Fault {
  problem: Problem;
  /** That of the cell which it quotes, or -1. */
  column: number;
  correction: string | null;
}

export function faultsOf(problems: Problem[], file: string, { header, rows }: Table): Map<number, Fault[]> {
  const rowAt = new Map([[header?.line, HEADER], ...rows.map((own, row) => [own.line, row] as const)]);
  const faults = new Map<number, Fault[]>();
  for (const problem of problems) {
    const row = problem.place?.file === file ? rowAt.get(problem.place.line) : undefined;
    if (row === undefined) continue;
    const cells = (rows[row] ?? header)?.cells ?? [];
    const column = cells.findIndex(({ value }) => value && problem.message.includes(`"${value}"`));
    const correction = correctionOf(problem, cells[column]?.value ?? "");
    faults.set(row, [...(faults.get(row) ?? []), { problem, column, correction }]);
  }
  return faults;
}
