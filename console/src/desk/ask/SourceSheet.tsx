// A `.play` file, opened at a line.

import { Pencil } from "lucide-react";
import { Dialog } from "../../controls/Dialog";
import { Refusal } from "../../controls/Notices";
import type { Source } from "../../generated/protocol";
import { useAnswer } from "../../link/pace";
import { named, useDocuments } from "../../studio/documents";
import { revealLine } from "../../studio/navigation";
import { useLayout } from "../layout";

const reveal = (line: HTMLElement | null) => line?.scrollIntoView({ block: "center" });

export function SourceSheet({ source: { file, line } }: { source: Source }) {
  const { reply } = useAnswer({ type: "read", file });
  const lines = reply?.type === "text" ? reply.text.trimEnd().split(/\r?\n/) : [];
  const numbered = lines.map((text, index) => ({ text, number: index + 1 }));
  const canEdit = useDocuments(({ documents }) => (named(documents, file)?.job ?? "library") !== "library");
  const close = () => useLayout.setState({ source: null });
  const edit = () => {
    close();
    revealLine(file, line);
  };
  const tools = canEdit && (
    <button type="button" onClick={edit}>
      <Pencil />
      Edit this
    </button>
  );
  return (
    <Dialog title={`${file}, line ${line}`} isWide tools={tools} onClose={close}>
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
