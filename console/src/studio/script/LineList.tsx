// Lines of a script as sentences, each of which can be changed, moved and removed.

import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../controls/IconButton";
import { keyed } from "../../controls/keyed";
import { useProblems } from "../checking";
import { Remarks } from "../phrases/Verdict";
import { move, remove } from "../play/edits";
import { type Play, problemsIn, write } from "../play/files";
import type { Line } from "../play/outline";

export interface Item {
  play: Play;
  line: Line;
  sentence: ReactNode;
  /** Controls of its own, under the sentence. */
  more?: ReactNode;
  onChange: () => void;
}

function Tools({ item: { play, line }, above, below }: { item: Item; above?: Item; below?: Item }) {
  const shift = (other: Item | undefined, side: "before" | "after") => ({
    // One that is disabled would lose the focus on reaching the end.
    "aria-disabled": other?.play !== play,
    onClick: () => {
      if (other?.play !== play) return;
      write(
        "Move a line",
        play,
        move(play.outline, [line], side === "before" ? { before: other.line } : { after: other.line }),
      );
    },
  });
  return (
    <div className="line-tools">
      <IconButton icon={ArrowUp} label="Move up" {...shift(above, "before")} />
      <IconButton icon={ArrowDown} label="Move down" {...shift(below, "after")} />
      <IconButton icon={X} label="Remove" onClick={() => write("Remove a line", play, remove(play.outline, [line]))} />
    </div>
  );
}

export function LineList({ items, empty }: { items: Item[]; empty: string }) {
  const problems = useProblems();
  if (items.length === 0) return <p className="muted">{empty}</p>;
  return (
    <ol className="line-list">
      {keyed(items, ({ line }) => line.words.replace(/->.*/, "")).map(([key, item], index) => {
        const { play, line, sentence, more, onChange } = item;
        return (
          <li key={key} aria-label={line.words}>
            {line.comments.length > 0 && <p className="line-comment">{line.comments.join(" ")}</p>}
            <button type="button" className="quiet" title="Change" disabled={play.isLibrary} onClick={onChange}>
              {sentence}
            </button>
            {more}
            {line.runOn.length > 0 && <pre>{line.runOn.map((row) => row.trim()).join("\n")}</pre>}
            {!play.isLibrary && <Tools item={item} above={items[index - 1]} below={items[index + 1]} />}
            <Remarks problems={problemsIn(problems, play, line.number, line.last)} />
          </li>
        );
      })}
    </ol>
  );
}
