// A line of text with the ways in which it could go on. The arrows choose one, and Tab or Enter takes it.

import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import type { Completion } from "../../generated/protocol";

const MOST = 7;

interface Props {
  label: string;
  placeholder: string;
  text: string;
  completions: Completion[];
  /** They are of an earlier text, and taking one would lose what has been typed since. */
  isStale: boolean;
  isOpen: boolean;
  onChange: (text: string) => void;
  onOpen: (isOpen: boolean) => void;
  /** Shown beneath the completions. */
  children: ReactNode;
}

const whole = ({ kept, text }: Completion): string => kept + text;

export function CompletingField(props: Props) {
  const { label, placeholder, text, isStale, isOpen, onChange, onOpen, children } = props;
  const id = useId();
  const [active, setActive] = useState(-1);
  const distinct = new Map(props.completions.map((own) => [whole(own), own]));
  const completions = [...distinct.values()].filter((own) => whole(own) !== text).slice(0, MOST);

  const change = (next: string) => {
    setActive(-1);
    onChange(next);
  };
  const take = (completion: Completion) => !isStale && change(`${whole(completion).trimEnd()} `);
  const press = (event: KeyboardEvent) => {
    const isTab = event.key === "Tab" && !event.shiftKey;
    // With no word begun, Tab leaves the field as it does any other.
    const taken = completions[isTab && /\S$/.test(text) ? Math.max(active, 0) : active];
    if (event.key === "ArrowDown") setActive(active + 1 < completions.length ? active + 1 : -1);
    else if (event.key === "ArrowUp") setActive(active < 0 ? completions.length - 1 : active - 1);
    else if (taken && (isTab || event.key === "Enter")) take(taken);
    else return;
    event.preventDefault();
  };

  return (
    <div className="order-text grows">
      <input
        role="combobox"
        aria-label={label}
        aria-controls={id}
        aria-expanded={completions.length > 0}
        aria-autocomplete="list"
        aria-activedescendant={completions[active] && `${id}-${active}`}
        autoComplete="off"
        spellCheck={false}
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => change(target.value)}
        onKeyDown={press}
        onFocus={() => onOpen(true)}
        onBlur={() => onOpen(false)}
      />
      <div className="order-aid" hidden={!isOpen}>
        {completions.length > 0 && (
          <div id={id} role="listbox" aria-label="Completions" aria-busy={isStale}>
            {completions.map((own, index) => (
              <div
                key={whole(own)}
                id={`${id}-${index}`}
                className="clipped"
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onMouseDown={(event) => {
                  event.preventDefault();
                  take(own);
                }}
              >
                {own.kept.length > 30 ? `…${own.kept.slice(-28)}` : own.kept}
                <strong>{own.text}</strong>
              </div>
            ))}
          </div>
        )}
        {children}
      </div>
    </div>
  );
}
