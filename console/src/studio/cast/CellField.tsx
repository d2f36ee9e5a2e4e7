// The field in which a cell is changed, with what it could hold.

import { type KeyboardEvent, useId, useRef, useState } from "react";
import { matches } from "../../wording";

const MOST = 60;

export type Onward = "down" | "next" | "back" | "stay";

interface Props {
  label: string;
  first: string;
  /** It was begun by typing, over what the cell had. */
  isTyped: boolean;
  values: string[];
  /** With null the cell stays as it was. */
  onEnd: (value: string | null, onward: Onward | null) => void;
}

const focus = (input: HTMLInputElement | null) => input?.focus();
const keepInSight = (option: HTMLElement | null) => option?.scrollIntoView({ block: "nearest" });

export function CellField({ label, first, isTyped, values, onEnd }: Props) {
  const id = useId();
  const [text, setText] = useState(first);
  const [chosen, setChosen] = useState<number | null>(null);
  const hasEnded = useRef(false);
  const typed = isTyped || text !== first ? text.trim().toLowerCase() : "";
  const starts = (own: string) => own.toLowerCase().startsWith(typed);
  const offers = values
    .filter((own) => matches(own, typed))
    .toSorted((a, b) => (typed ? Number(starts(b)) - Number(starts(a)) || a.length - b.length : 0))
    .slice(0, MOST);
  // As in a spreadsheet, a start that fits is completed.
  const active = chosen ?? (typed && starts(offers[0] ?? "") ? 0 : -1);

  const end: Props["onEnd"] = (value, onward) => {
    if (hasEnded.current) return;
    hasEnded.current = true;
    onEnd(value, onward);
  };
  const press = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    const value = offers[active] ?? text;
    if (event.key === "Enter") end(value, "down");
    else if (event.key === "Tab") end(value, event.shiftKey ? "back" : "next");
    else if (event.key === "Escape") end(null, "stay");
    else if (event.key === "ArrowDown" && offers.length === 0) end(value, "down");
    else if (event.key === "ArrowDown") setChosen(Math.min(active + 1, offers.length - 1));
    else if (event.key === "ArrowUp") setChosen(Math.max(active - 1, -1));
    else return;
    event.preventDefault();
  };

  return (
    <>
      <input
        ref={focus}
        role="combobox"
        aria-label={label}
        aria-controls={id}
        aria-expanded={offers.length > 0}
        aria-autocomplete="list"
        aria-activedescendant={offers[active] && `${id}-${active}`}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target, nativeEvent }) => {
          setText(target.value);
          setChosen((nativeEvent as InputEvent).inputType?.startsWith("delete") ? -1 : null);
        }}
        onKeyDown={press}
        onBlur={() => end(text, null)}
      />
      {offers.length > 0 && (
        <div id={id} role="listbox" aria-label="Suggestions" onMouseDown={(event) => event.preventDefault()}>
          {offers.map((own, index) => (
            <div
              key={own}
              ref={index === active ? keepInSight : undefined}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseDown={() => end(own, "stay")}
            >
              {own}
            </div>
          ))}
        </div>
      )}
    </>
  );
}
