// Gives a method the condition on which it is used, or changes it.

import { closeDialog } from "../phrases/dialogs";
import { settingUnder } from "../phrases/lines";
import { PhraseDialog } from "../phrases/PhraseDialog";
import { slotFor } from "../phrases/sentence";
import { replace } from "../play/edits";
import { write } from "../play/files";
import { parted } from "../play/words";
import { IF, type Part } from "./parts";

export function GuardDialog({ part: { play, line } }: { part: Part }) {
  const [phrase, condition] = parted(line.words, IF);
  const unguard = () => write("Drop a part's condition", play, replace(play.outline, line, phrase));
  return (
    <PhraseDialog
      title="Use this part only if"
      action="Change"
      setting={settingUnder(play, line)}
      start={slotFor("condition", { type: "condition" }, condition ?? "")}
      write={(words) => replace(play.outline, line, `${phrase} if ${words}`)}
      onClose={closeDialog}
    >
      {condition !== null && (
        <div className="row">
          <button type="button" className="small" onClick={unguard}>
            Use it whatever is so
          </button>
        </div>
      )}
    </PhraseDialog>
  );
}
