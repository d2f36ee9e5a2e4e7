// The phrase picker: builds one line slot by slot, or takes it as text, and tries it before it is written.

import "./phrases.css";
import { ListChecks, Type, X } from "lucide-react";
import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { rewrite } from "../documents";
import { type Edited, insert } from "../play/edits";
import { lineAt, parse } from "../play/outline";
import { asLine } from "../play/words";
import { LineField } from "../text/LineField";
import { offerer, type Setting } from "./asking";
import { Chips } from "./Chips";
import { isCall } from "./calls";
import { MoreArguments } from "./MoreArguments";
import { unfolded } from "./recognition";
import { SlotChooser } from "./SlotChooser";
import {
  filled,
  firstGap,
  joinable,
  joined,
  lastSlot,
  namesBefore,
  type Slot,
  slotAt,
  unjoined,
  wordsOf,
} from "./sentence";
import { useVerdict, Verdict } from "./Verdict";

interface Props {
  /** It also names the step of undo. */
  title: string;
  /** The word on the button that writes it. */
  action: string;
  setting: Setting;
  /** That which is written, if it is not the setting's. */
  file?: string;
  /** What is wanted: empty, holding a chosen phrase, or holding the words of the line that is to be replaced. */
  start: Slot;
  /** The file's text with those words in their place, or null while the other fields are not filled in. */
  write: (words: string) => Edited | null;
  onWritten?: (edited: Edited) => void;
  onClose: () => void;
  /** Other fields of the same form. */
  children?: ReactNode;
}

/** Words that no line has, by which to find where `write` puts them. */
const MARKER = "wordsgohere";

/** A new block is tried with a step in it, since it is no fault that it has none yet. */
function trialOf(edited: Edited): string {
  const outline = parse(edited.text);
  const line = lineAt(outline, edited.line);
  const isBare = line.hasColon && line.children.length + line.runOn.length === 0;
  return isBare ? insert(outline, { under: line }, "wait 1 s").text : edited.text;
}

export function PhraseDialog(props: Props) {
  const { title, action, setting, file = setting.file, start, write, onWritten, onClose, children } = props;
  const [root, setRoot] = useState(start);
  const [active, setActive] = useState(firstGap(start));
  /** Counts the choices, so that the chooser starts afresh after each. */
  const [turn, setTurn] = useState(0);
  /** The turn on which the line was last plain words. */
  const [rawTurn, setRawTurn] = useState(0);
  const [isText, setIsText] = useState(false);
  const submitter = useRef<HTMLButtonElement>(null);

  const go = (next: Slot, path = firstGap(next)) => {
    setRoot(next);
    setActive(path);
    setTurn(turn + 1);
  };

  // Words that were written or typed become chips, unless something has been chosen meanwhile.
  const isRaw = !isText && turn === rawTurn && root.parts?.length === 1 && firstGap(root) === null;
  const unfold = useEffectEvent(() => unfolded(root, offerer(setting)));
  const show = useEffectEvent((whole: Slot) => go(whole, lastSlot(whole)));
  useEffect(() => {
    let isWanted = isRaw;
    if (isRaw) unfold().then((whole) => isWanted && show(whole));
    return () => {
      isWanted = false;
    };
  }, [isRaw]);

  const gap = firstGap(root);
  const words = wordsOf(root);
  const edited = gap || !asLine(words).words ? null : write(words);
  const [text, line] = [edited?.text, edited?.line];
  const trial = useMemo(() => (text && line ? trialOf({ text, line }) : null), [text, line]);
  const verdict = useVerdict(file, trial, line);
  const isFaulty = edited !== null && verdict.isFresh && verdict.answer?.some((own) => own.is_error);

  const isWhole = active === null && !isText;
  useEffect(() => {
    if (isWhole && turn > 0) submitter.current?.focus();
  }, [isWhole, turn]);

  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!edited) return go(root);
    rewrite(title, [{ file, text: edited.text }]);
    onWritten?.(edited);
    onClose();
  };
  const draftWith = (typed: string) => {
    const marked = write(MARKER)?.text ?? MARKER;
    return { file, text: marked.replace(MARKER, () => typed), from: marked.indexOf(MARKER) };
  };
  const names = useMemo(() => (active ? namesBefore(root, active) : []), [root, active]);
  const join = isText ? null : joinable(root, active);
  const lesser = active && !isText ? unjoined(root, active) : null;

  return (
    <Dialog title={title} onClose={onClose}>
      <form className="phrase-form" onSubmit={submit}>
        {isText ? (
          <LineField
            label="The line"
            value={words}
            autoFocus
            draftWith={draftWith}
            onCommit={(typed) => {
              go({ ...start, parts: typed.trim() ? [typed] : null });
              // After Enter, a second one writes the line.
              if (document.activeElement?.closest(".line-field")) submitter.current?.focus();
            }}
          />
        ) : (
          <fieldset className="sentence" aria-label="The line">
            <Chips slot={root} path={[]} active={active} onActivate={(path) => go(root, path)} />
            {join &&
              (["and", "or"] as const).map((word) => (
                <button key={word} type="button" className="small" onClick={() => go(joined(root, join, word))}>
                  {word} …
                </button>
              ))}
            {!gap && root.wanted.type === "direction" && isCall(words) && (
              <MoreArguments setting={setting} root={root} onAdd={go} />
            )}
            {lesser && (
              <button type="button" className="small" onClick={() => go(lesser)}>
                <X /> Drop this condition
              </button>
            )}
          </fieldset>
        )}
        {children}
        {active && !isText ? (
          <SlotChooser
            key={turn}
            setting={setting}
            slot={slotAt(root, active)}
            names={names}
            hasNext={firstGap(filled(root, active, [""])) !== null}
            onType={(parts) => setRoot(filled(root, active, parts))}
            onChoose={(parts) => go(filled(root, active, parts))}
          />
        ) : (
          <p className="muted grows">
            {isText ? "Press Enter to have the line checked." : !isRaw && "Click any part of the line to change it."}
          </p>
        )}
        {edited && <Verdict verdict={verdict} />}
        <footer className="row">
          <button
            type="button"
            className="quiet"
            onClick={() => {
              setIsText(!isText);
              setRawTurn(turn);
            }}
          >
            {isText ? <ListChecks /> : <Type />}
            {isText ? "Choose phrases" : "Type it"}
          </button>
          <span className="grows" />
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button
            ref={submitter}
            type="submit"
            className={isFaulty ? "" : "primary"}
            disabled={gap !== null && !isText}
          >
            {isFaulty ? `${action} anyway` : action}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
