// Asks what is to become of each file that has changed both on disk and here.

import { useMemo } from "react";
import { Dialog } from "../controls/Dialog";
import type { Document } from "../generated/editing";
import { Differences } from "./Differences";
import { keepBoth, mergedWith, rebase, takeTheirs, useConflicts } from "./disk";
import { useText } from "./documents";
import { closeSheet } from "./sheets";

function Conflict({ theirs }: { theirs: Document }) {
  const mine = useText(theirs.file);
  const merged = useMemo(() => mergedWith(theirs), [theirs]);
  const choose = (settle: (theirs: Document) => void) => () => {
    settle(theirs);
    if (useConflicts.getState().conflicts.length === 0) closeSheet();
  };
  return (
    <Dialog title={`${theirs.file} has changed on disk`} isWide onClose={closeSheet}>
      <p>You have changed it here too. Whichever you choose, nothing is written until you next save.</p>
      <Differences before={theirs.text} after={mine} names={["Theirs", "Mine"]} />
      <div className="row">
        {merged !== null && (
          <button type="button" className="primary" onClick={choose((own) => keepBoth(own, merged))}>
            Keep both changes
          </button>
        )}
        <button type="button" title="Saving will replace what is on disk" onClick={choose(rebase)}>
          Keep mine
        </button>
        <button type="button" title="Undo brings yours back" onClick={choose(takeTheirs)}>
          Take theirs
        </button>
      </div>
    </Dialog>
  );
}

export function ConflictDialog() {
  const theirs = useConflicts(({ conflicts }) => conflicts[0]);
  return theirs && <Conflict theirs={theirs} />;
}
