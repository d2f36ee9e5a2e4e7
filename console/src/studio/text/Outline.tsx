// The declarations of the file that is shown, with the one that the cursor is in.

import { useDeferredValue, useMemo } from "react";
import { Rows } from "../../controls/Rows";
import { useText } from "../documents";
import { revealLine } from "../navigation";
import { outlineOf } from "./headings";

export function Outline({ file, line }: { file: string; line: number }) {
  const text = useDeferredValue(useText(file));
  const headings = useMemo(() => outlineOf(text), [text]);
  const current = headings.findLastIndex((own) => own.line <= line);
  return (
    <section className="section text-outline" aria-label="Outline">
      <h3>Outline</h3>
      <Rows label="Declarations" items={headings} keepsTo={current}>
        {(own) => (
          <button
            type="button"
            className={`listed ${own.isInner ? "is-inner" : ""}`}
            title={`${own.sort} ${own.name}`}
            aria-current={own === headings[current]}
            onClick={() => revealLine(file, own.line)}
          >
            <span className="clipped">
              <span className="muted">{own.sort}</span> {own.name}
            </span>
          </button>
        )}
      </Rows>
    </section>
  );
}
