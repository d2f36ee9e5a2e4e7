// The recordings in the server's folder.

import { Dialog } from "../../controls/Dialog";
import { Refusal } from "../../controls/Notices";
import { act } from "../../controls/notify";
import { useAnswer } from "../../link/pace";
import { mmss } from "../../wording";
import { closeSheet } from "../layout";
import { OutcomeBadge } from "./OutcomeBadge";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

async function openRecording(file: string): Promise<void> {
  if (await act({ type: "open", file })) closeSheet();
}

export function Recordings() {
  const { reply } = useAnswer({ type: "list_recordings" });
  return (
    <Dialog title="Recordings" onClose={closeSheet}>
      <p>Every run is recorded as it goes. Open one to review it, to read its debrief, or to take over from it.</p>
      {!reply && <p className="muted">Reading the folder…</p>}
      {reply?.type === "error" && <Refusal {...reply} />}
      {reply?.type === "recordings" && reply.recordings.length === 0 && <p className="muted">There are none yet.</p>}
      {reply?.type === "recordings" && (
        <ul className="entries">
          {reply.recordings.map(({ file, end_s, outcome, written_s }) => (
            <li key={file} className="row">
              <div className="grows">
                <strong>{file}</strong>
                <p className="muted">
                  {DATES.format(1000 * written_s)} · {mmss(end_s)} long
                </p>
              </div>
              <OutcomeBadge outcome={outcome} />
              <button type="button" onClick={() => openRecording(file)}>
                Open
              </button>
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
