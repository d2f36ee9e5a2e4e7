// Marks the moment at which it was opened, and lists the marks.

import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { IconButton } from "../../controls/IconButton";
import { act } from "../../controls/notify";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";
import { closeSheet } from "../layout";
import { seek } from "./travel";

export function Bookmarks() {
  const bookmarks = useRun((run) => run.desk?.bookmarks) ?? [];
  const [timeS] = useState(() => useRun.getState().clock?.time_s ?? 0);
  const add = async (data: FormData) => {
    const label = String(data.get("label")).trim() || "Bookmark";
    if (await act({ type: "bookmark", time_s: timeS, label })) closeSheet();
  };
  const review = (ownS: number) => {
    closeSheet();
    void seek(ownS);
  };
  return (
    <Dialog title="Bookmarks" onClose={closeSheet}>
      <form className="row" action={add}>
        <input className="grows" name="label" aria-label="Note" placeholder="What to come back to" data-first />
        <button type="submit" className="primary">
          Mark {mmss(timeS)}
        </button>
      </form>
      <ul className="entries">
        {bookmarks.map(({ time_s, label }) => (
          <li key={time_s} className="row">
            <time className="badge">{mmss(time_s)}</time>
            <span className="grows">{label}</span>
            <button type="button" onClick={() => review(time_s)}>
              Review
            </button>
            <IconButton icon={Trash2} label="Remove" onClick={() => act({ type: "bookmark", time_s, label: "" })} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
