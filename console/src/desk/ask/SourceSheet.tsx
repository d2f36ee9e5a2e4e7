// A `.play` file, opened at a line.

import { Dialog } from "../../controls/Dialog";
import { Refusal } from "../../controls/Notices";
import type { Source } from "../../generated/protocol";
import { useAnswer } from "../../link/pace";
import { useLayout } from "../layout";

const reveal = (line: HTMLElement | null) => line?.scrollIntoView({ block: "center" });

export function SourceSheet({ source: { file, line } }: { source: Source }) {
  const { reply } = useAnswer({ type: "read", file });
  const lines = reply?.type === "text" ? reply.text.trimEnd().split(/\r?\n/) : [];
  const numbered = lines.map((text, index) => ({ text, number: index + 1 }));
  return (
    <Dialog title={`${file}, line ${line}`} isWide onClose={() => useLayout.setState({ source: null })}>
      {reply?.type === "error" && <Refusal {...reply} />}
      <ol className="source">
        {numbered.map(({ text, number }) => (
          <li
            key={number}
            ref={number === line ? reveal : undefined}
            className={text.trimStart().startsWith("#") ? "is-comment" : ""}
            aria-current={number === line}
          >
            <code>{text}</code>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
