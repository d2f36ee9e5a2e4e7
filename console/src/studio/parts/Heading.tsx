// The head of a part: what it is for, whose it is, and what can be done with it as a whole.

import { ArrowUpToLine, Copy, FileText, Pencil, RotateCcw, Trash2 } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { confirm } from "../../controls/notify";
import { capitalised } from "../../wording";
import { useProblems } from "../checking";
import { rewrite, useDocuments } from "../documents";
import { revealText } from "../navigation";
import { openDialog } from "../phrases/dialogs";
import { pickAgain } from "../phrases/lines";
import { Remarks } from "../phrases/Verdict";
import { move } from "../play/edits";
import { type Play, placeOf, playsOf, problemsOn, write } from "../play/files";
import { adopted, copiesFor, triedBefore, withoutPart } from "./adoption";
import { GuardDialog } from "./GuardDialog";
import { type Holder, keyOf, type Part, partsOf, rivalsOf, titleOf } from "./parts";
import { isWorthSaying } from "./rows";
import { selectPart } from "./selection";

/** A part's first line as it is read out: `to evacuate <p: Patient>` is "To evacuate p". */
export function nameOf({ line }: Part): string {
  return capitalised(line.words.replace(/<([\p{L}_][^<>:]*)(:[^<>]*)?>/gu, "$1"));
}

interface Props {
  part: Part;
  parts: Part[];
  plays: Play[];
  /** Whose parts are listed, and those parts. */
  chosen: Holder;
  repertoire: Part[];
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

function specialise({ part, plays, chosen }: Props, copies: Part[]): void {
  const drafts = adopted(plays, copies);
  rewrite(`Copy “${nameOf(part)}” for ${titleOf(chosen)}`, drafts);
  const own = (all: Play[]) =>
    partsOf(all).filter((each) => !each.play.isLibrary && keyOf(each.holder) === keyOf(chosen));
  const before = new Set(own(plays).map(({ id }) => id));
  const copy = own(playsOf(useDocuments.getState().documents)).findLast(({ id }) => !before.has(id));
  if (copy) selectPart({ id: copy.id, file: copy.play.file, line: copy.line.number });
  confirm(`Copied for ${titleOf(chosen)}${copies.length > 1 ? ", with what is tried before it" : ""}.`);
}

function originOf({ play, holder, original, goal }: Part): string {
  const whose = holder.role ? `For every ${titleOf(holder)}` : "For anyone";
  if (play.isLibrary) return `${whose}. It is in ${play.file}.`;
  if (!original) return `${whose}.`;
  return `${whose}. ${goal ? "It is tried before the library's, which is used only if it fails." : "It takes the place of the library's."}`;
}

export function Heading(props: Props) {
  const { part, parts, plays, chosen, repertoire } = props;
  const { id, play, line } = part;
  const isCopy = part.original !== null;
  const rivals = rivalsOf(part, parts);
  const earlier = rivals[rivals.indexOf(part) - 1];
  const copies = copiesFor(chosen, part, repertoire);
  const problems = useProblems();
  const discard = () => {
    rewrite(`Remove “${nameOf(part)}”`, [{ file: play.file, text: withoutPart(part, parts, plays) }]);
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
            {earlier?.line.parent === line.parent && earlier.play === play && (
              <IconButton
                icon={ArrowUpToLine}
                label="Try it earlier"
                onClick={() => write("Try a part earlier", play, move(play.outline, [line], { before: earlier.line }))}
              />
            )}
            <IconButton icon={Pencil} label="Change when this part is used" onClick={reword} />
            <IconButton
              icon={isCopy ? RotateCcw : Trash2}
              label={isCopy ? "Go back to the library's" : "Delete the part"}
              onClick={discard}
            />
          </>
        )}
      </div>
      <p className="muted">
        {originOf(part)} {earlier && `“${nameOf(earlier)}” is tried first.`}{" "}
        {copies.length > 0 && (
          <button type="button" className="small" onClick={() => specialise(props, copies)}>
            Change it for {titleOf(chosen)} alone
          </button>
        )}
      </p>
      {line.comments.length > 0 && <p className="line-comment">{line.comments.join(" ")}</p>}
      <Remarks problems={problemsOn(problems, play, line).filter(isWorthSaying)} />
    </header>
  );
}
