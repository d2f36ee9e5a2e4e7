// The text of a declaration or a method, with the lines under it.

import { useMemo } from "react";
import type { Place } from "../../generated/editing";
import { useAnswer } from "../answers";
import { useText } from "../documents";
import { depthOf, isBlank } from "../text/indentation";

function blockAt(text: string, line: number): { from: number; to: number; depth: number } {
  const lines = text.split("\n");
  const depth = depthOf(lines[line - 1] ?? "");
  const next = lines.findIndex((own, index) => index >= line && !isBlank(own) && depthOf(own) <= depth);
  const end = lines.slice(0, next < 0 ? undefined : next).findLastIndex((own) => !isBlank(own));
  const to = lines.slice(0, end + 1).join("\n").length;
  return { from: line > 1 ? lines.slice(0, line - 1).join("\n").length + 1 : 0, to, depth };
}

export function Excerpt({ place: { file, line } }: { place: Place }) {
  const text = useText(file);
  const { from, to, depth } = useMemo(() => blockAt(text, line), [text, line]);
  const marks = useAnswer({ type: "marks", file, from, to })?.filter((own) => from <= own.from && own.to <= to) ?? [];
  const indent = new RegExp(`\n[ \t]{0,${depth}}`, "g");
  const plain = (start: number | undefined, end: number) =>
    text.slice(start ?? from + depth, end).replace(indent, "\n");
  return (
    <pre className="excerpt">
      {marks.flatMap((own, index) => [
        plain(marks[index - 1]?.to, own.from),
        <span key={own.from} className={`mark-${own.style}`}>
          {text.slice(own.from, own.to)}
        </span>,
      ])}
      {plain(marks.at(-1)?.to, to)}
    </pre>
  );
}
