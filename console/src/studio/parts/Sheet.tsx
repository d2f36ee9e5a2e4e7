// The chosen part: its palette, its heading and its grid.

import { type ReactNode, useCallback } from "react";
import { useAsked } from "../phrases/asking";
import { Colouring } from "../phrases/Wording";
import { isWithin, type Line } from "../play/outline";
import { ask } from "../server";
import { Grid } from "./Grid";
import { Palette } from "./Palette";
import type { Part } from "./parts";
import { rowsOf, spotAbove, spotBelow, spotBeyond } from "./rows";
import { StepTools } from "./StepTools";
import { useSelection } from "./selection";
import { moveStep } from "./steps";

/** By a line's words, so that they still hold while lines move about. Null until the server has first said. */
function useExecutors({ play: { file, outline }, line: heading }: Part): ((line: Line) => string[]) | null {
  const { answer, refusal } = useAsked(
    useCallback(async () => {
      const deeds = new Map((await ask({ type: "deeds", file })).map((own) => [own.line, own.executors]));
      const lines = outline.lines.filter(({ number }) => isWithin(number, heading));
      return new Map(lines.map(({ words, number }) => [words, deeds.get(number) ?? []]));
    }, [file, outline, heading]),
  );
  return answer || refusal ? (line) => answer?.get(line.words) ?? [] : null;
}

export function Sheet({ part, heading }: { part: Part; heading: ReactNode }) {
  const { play, line } = part;
  const executorsOf = useExecutors(part);
  const step = useSelection((own) => own.step);
  const rows = executorsOf ? rowsOf(line, executorsOf) : [];
  const rowOf = (own: Line | undefined) =>
    rows.find((row) => row.line === own || (row.type === "cells" && row.line === own?.parent));
  const selected = play.outline.lines.find((own) => own.number === step && own !== line && isWithin(step, line));
  const row = rowOf(selected);
  const spot = row ? spotBelow(row) : { under: line };

  const shift = (own: Line, direction: "up" | "down") => {
    const from = rowOf(own);
    const isInShared = from && from.line !== own;
    const out = from && (direction === "up" ? spotAbove(from) : spotBelow(from));
    moveStep(play, own, isInShared && out ? out : spotBeyond(own, rows, direction));
  };

  return (
    <>
      {!play.isLibrary && <Palette part={part} spot={spot} />}
      <section className="sheet" aria-label="The part">
        <Colouring file={play.file} outline={play.outline} within={line}>
          {heading}
          {!play.isLibrary && <StepTools play={play} selected={selected} spot={spot} onShift={shift} />}
          <div className="sheet-grid">{executorsOf && <Grid part={part} rows={rows} onShift={shift} />}</div>
        </Colouring>
      </section>
    </>
  );
}
