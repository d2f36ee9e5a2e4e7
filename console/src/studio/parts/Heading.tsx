// The head of a part: what it is for, whose it is, and what can be done with it as a whole.

import { Copy, FileText, Pencil, RotateCcw, Trash2 } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { confirm } from "../../controls/notify";
import { capitalised } from "../../wording";
import { useProblems } from "../answers";
import { rewrite } from "../documents";
import { revealText } from "../navigation";
import { openDialog } from "../phrases/dialogs";
import { pickAgain } from "../phrases/lines";
import { Remarks } from "../phrases/Verdict";
import { type Play, placeOf, problemsOn } from "../play/files";
import { adopted, triedBefore, withoutPart } from "./adoption";
import { GuardDialog } from "./GuardDialog";
import { type Part, titleOf } from "./parts";
import { selectPart } from "./selection";

/** A part's first line as it is read out: `to evacuate <p: Patient>` is "To evacuate p". */
export function nameOf({ line }: Part): string {
  return capitalised(line.words.replace(/<([\p{L}_][^<>:]*)(:[^<>]*)?>/gu, "$1"));
}

interface Props {
  part: Part;
  parts: Part[];
  plays: Play[];
}

function adopt({ part, parts, plays }: Props): void {
  const earlier = triedBefore(part, parts);
  const drafts = adopted(plays, [...earlier, part]);
  rewrite(`Copy “${nameOf(part)}”`, drafts);
  const others = earlier.length === 1 ? "the way that is" : "the ways that are";
  confirm(
    `Copied into ${drafts.map((own) => own.file).join(" and ")}${earlier.length > 0 ? `, with ${others} tried before it` : ""}.`,
  );
}

function originOf({ play, holder, isCopy, goal }: Part): string {
  const whose = holder.role ? `For every ${titleOf(holder)}` : "For anyone";
  if (play.isLibrary) return `${whose}. It is in ${play.file}.`;
  if (!isCopy) return `${whose}.`;
  return `${whose}. ${goal ? "It is tried before the library's, which is used only if it fails." : "It takes the place of the library's."}`;
}

export function Heading(props: Props) {
  const { part, plays } = props;
  const { id, play, line, holder, isCopy } = part;
  const problems = useProblems();
  const discard = () => {
    rewrite(`Remove “${nameOf(part)}”`, [{ file: play.file, text: withoutPart(part, plays, holder) }]);
    selectPart(isCopy ? { id, file: "", line: 0 } : null);
  };
  const reword = () => {
    selectPart({ id, file: play.file, line: line.number });
    if (part.goal) openDialog(<GuardDialog part={part} />);
    else pickAgain("Change when this part is used", play, line, { type: "part" });
  };
  return (
    <header>
      <div className="row">
        <h2 className="grows">{nameOf(part)}</h2>
        <IconButton icon={FileText} label="Show the text" onClick={() => revealText(placeOf(play, line))} />
        {play.isLibrary ? (
          <button type="button" className="primary" onClick={() => adopt(props)}>
            <Copy /> Change this
          </button>
        ) : (
          <>
            <IconButton icon={Pencil} label="Change when this part is used" onClick={reword} />
            <IconButton
              icon={isCopy ? RotateCcw : Trash2}
              label={isCopy ? "Go back to the library's" : "Delete the part"}
              onClick={discard}
            />
          </>
        )}
      </div>
      <p className="muted">{originOf(part)}</p>
      {line.comments.length > 0 && <p className="line-comment">{line.comments.join(" ")}</p>}
      <Remarks problems={problemsOn(problems, play, line)} />
    </header>
  );
}
