// Phrases by group, with a search box from which the arrow keys choose among them.

import "./phrases.css";
import { type KeyboardEvent, useId, useMemo, useState } from "react";
import { keyed } from "../../controls/keyed";
import { Search } from "../../controls/Search";
import type { Phrase } from "../../generated/editing";
import { capitalised } from "../../wording";
import { captionOf, found, labelOf } from "./search";

interface Props {
  label: string;
  /** Null until they have come. The search box is there already, so that no key is lost. */
  phrases: Phrase[] | null;
  onChoose: (phrase: Phrase) => void;
  /** With it, a phrase can be dragged out of the list. */
  onDrag?: (phrase: Phrase | null) => void;
  takesFocus?: boolean;
}

/** A cast of thousands would otherwise be as many rows. */
const MOST_IN_GROUP = 100;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function grouped(phrases: Phrase[]): [string, Phrase[]][] {
  const groups = new Map<string, Phrase[]>(phrases.map(({ group }) => [group, []]));
  for (const phrase of phrases) groups.get(phrase.group)?.push(phrase);
  return [...groups];
}

function Pieces({ phrase }: { phrase: Phrase }) {
  return keyed(phrase.pieces, (piece) => piece.type).map(([key, piece]) =>
    piece.type === "words" ? piece.text : <var key={key}>{captionOf(piece)}</var>,
  );
}

export function PhraseList({ label, phrases, onChoose, onDrag, takesFocus }: Props) {
  const id = useId();
  const [sought, setSought] = useState("");
  const [index, setIndex] = useState(0);
  const groups = useMemo(() => grouped(found(phrases ?? [], sought)), [phrases, sought]);
  const shown = groups.flatMap(([, own]) => own.slice(0, MOST_IN_GROUP));
  const current = shown[index];

  const press = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return current && onChoose(current);
    const next = (index + step + shown.length) % (shown.length || 1);
    setIndex(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div className="phrase-list">
      <Search
        label={label}
        role="combobox"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={current && `${id}-${index}`}
        autoFocus={takesFocus}
        data-first={takesFocus || undefined}
        onKeyDown={press}
        onSeek={(text) => {
          setSought(text);
          setIndex(0);
        }}
      />
      <div id={id} role="listbox" aria-label={label} tabIndex={-1}>
        {groups.map(([group, own]) => (
          <fieldset key={group} aria-label={capitalised(group)}>
            {group && <h4>{group}</h4>}
            {keyed(own.slice(0, MOST_IN_GROUP), labelOf).map(([key, phrase]) => (
              <div
                key={key}
                id={`${id}-${shown.indexOf(phrase)}`}
                role="option"
                tabIndex={-1}
                aria-label={labelOf(phrase)}
                aria-description={phrase.comment ?? undefined}
                aria-selected={phrase === current}
                title={phrase.comment ?? undefined}
                draggable={Boolean(onDrag)}
                onDragStart={(event) => {
                  event.dataTransfer.setData("text/plain", labelOf(phrase));
                  onDrag?.(phrase);
                }}
                onDragEnd={() => onDrag?.(null)}
                onClick={() => onChoose(phrase)}
                onKeyDown={(event) => event.key === "Enter" && onChoose(phrase)}
              >
                <span>
                  <Pieces phrase={phrase} />
                </span>
                {phrase.comment && <small className="clipped">{phrase.comment}</small>}
              </div>
            ))}
            {own.length > MOST_IN_GROUP && <p className="muted">Search to find {own.length - MOST_IN_GROUP} more.</p>}
          </fieldset>
        ))}
        {phrases && shown.length === 0 && (
          <p className="muted">{sought ? "Nothing has those words." : "This scenario has nothing that fits here."}</p>
        )}
      </div>
    </div>
  );
}
