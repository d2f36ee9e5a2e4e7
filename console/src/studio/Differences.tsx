// The lines in which two texts differ, with a few round them.

import { structuredPatch } from "diff";
import { useMemo } from "react";
import { keyed } from "../controls/keyed";
import { counted } from "../wording";

const MOST_LINES = 400;
const MOST_COMPARING_MS = 500;

interface Props {
  before: string;
  after: string;
  /** What a line is marked with if only that text has it. */
  names: [before: string, after: string];
}

export function Differences({ before, after, names }: Props) {
  const lines = useMemo(() => {
    const patch = structuredPatch("", "", before, after, "", "", { context: 2, timeout: MOST_COMPARING_MS });
    return patch?.hunks.flatMap((own) => [`@Line ${own.newStart}`, ...own.lines.filter((line) => line[0] !== "\\")]);
  }, [before, after]);
  if (!lines) return <p className="muted">They differ too much to be compared line by line.</p>;
  return (
    <ol className="differences">
      {keyed(lines.slice(0, MOST_LINES), String).map(([key, line]) => {
        const [sign, text] = [line[0], line.slice(1)];
        if (sign === "@") {
          return (
            <li key={key} className="is-place">
              {text}
            </li>
          );
        }
        return (
          <li key={key} className={sign === "-" ? "is-danger" : sign === "+" ? "is-safe" : ""}>
            <span>{sign === "-" ? names[0] : sign === "+" && names[1]}</span>
            <code>{text}</code>
          </li>
        );
      })}
      {lines.length > MOST_LINES && <li className="is-place">And {counted(lines.length - MOST_LINES, "more line")}</li>}
    </ol>
  );
}
