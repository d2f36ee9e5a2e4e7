// Written lines, coloured by what the server takes each word for.

import "./phrases.css";
import { createContext, type ReactNode, use, useCallback } from "react";
import type { Mark } from "../../generated/editing";
import { isWithin, type Line, type Outline } from "../play/outline";
import { ask } from "../server";
import { useAsked } from "./asking";

/** By a line's words, and counted from their start, so that they still hold while lines move about. */
const Marks = createContext<Map<string, Mark[]> | null>(null);

interface Props {
  file: string;
  outline: Outline;
  /** The lines under it are those that can be coloured. */
  within: Line;
  children: ReactNode;
}

export function Colouring({ file, outline, within, children }: Props) {
  const { answer } = useAsked(
    useCallback(async () => {
      const lines = outline.lines.filter((line) => isWithin(line.number, within));
      const marks = await ask({ type: "marks", file, from: within.from, to: lines.at(-1)?.to ?? within.to });
      const marksOf = ({ from, to }: Line) =>
        marks
          .filter((own) => from <= own.from && own.to <= to)
          .map((own) => ({ ...own, from: own.from - from, to: own.to - from }));
      return new Map(lines.map((line) => [line.words, marksOf(line)]));
    }, [file, outline, within]),
  );
  return <Marks value={answer}>{children}</Marks>;
}

/** `length` leaves out the rest of the line. */
export function Wording({ line, length = line.words.length }: { line: Line; length?: number }) {
  const marks =
    use(Marks)
      ?.get(line.words)
      ?.filter((own) => own.to <= length) ?? [];
  return (
    <span className="wording">
      {marks.flatMap(({ from, to, style }, index) => [
        line.words.slice(marks[index - 1]?.to ?? 0, from),
        <span key={from} data-style={style}>
          {line.words.slice(from, to)}
        </span>,
      ])}
      {line.words.slice(marks.at(-1)?.to ?? 0, length)}
    </span>
  );
}
