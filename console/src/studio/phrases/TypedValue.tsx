// The small input for a slot that takes a time, a number, a text or a new name.

import { useState } from "react";
import { capitalised } from "../../wording";
import { asName, asWord, quoted, unquoted } from "../play/words";
import { NEW_GOAL, type Slot, wordsOf } from "./sentence";

interface Props {
  slot: Slot;
  /** Null while what is typed makes nothing. */
  onChange: (words: string | null) => void;
}

/** Each as it is written after a number, and as it is called. */
const UNITS: Record<string, Record<string, string>> = {
  duration: { " s": "seconds", " min": "minutes", " h": "hours" },
  number: {
    "": "no unit",
    "%": "per cent",
    " m": "metres",
    " m/s": "metres a second",
    " s": "seconds",
    " min": "minutes",
  },
};

export const isTyped = ({ wanted }: Slot): boolean => ["duration", "number", "text", "name"].includes(wanted.type);

const select = (input: HTMLInputElement | null) => {
  input?.focus();
  input?.select();
};

function Amount({ slot, onChange }: Props) {
  const units = UNITS[slot.wanted.type] ?? {};
  const [[amount, unit], setBoth] = useState((): [string, string] => {
    const [, amount = "", unit = ""] = /^(-?[\d.]+)(.*)$/.exec(wordsOf(slot)) ?? [];
    return unit in units ? [amount, unit] : ["", Object.keys(units)[0] ?? ""];
  });
  const change = (amount: string, unit: string) => {
    setBoth([amount, unit]);
    const figures = Number(amount).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 6 });
    onChange(amount === "" ? null : figures + unit);
  };
  return (
    <>
      <input
        ref={select}
        data-first
        type="number"
        step="any"
        min={slot.wanted.type === "duration" ? 0 : undefined}
        aria-label={capitalised(slot.name)}
        value={amount}
        onChange={({ target }) => change(target.value, unit)}
      />
      <select aria-label="Unit" value={unit} onChange={({ target }) => change(amount, target.value)}>
        {Object.entries(units).map(([written, name]) => (
          <option key={written} value={written}>
            {name}
          </option>
        ))}
      </select>
    </>
  );
}

function Words({ slot, onChange }: Props) {
  const isText = slot.wanted.type === "text";
  const asNamed = slot.name === NEW_GOAL ? asName : asWord;
  const [typed, setTyped] = useState(unquoted(wordsOf(slot)));
  return (
    <input
      ref={select}
      data-first
      className="grows"
      aria-label={capitalised(slot.name)}
      placeholder={isText || slot.name === NEW_GOAL ? "Type the words" : "A word to call it by"}
      autoComplete="off"
      value={typed}
      onChange={({ target: { value } }) => {
        setTyped(value);
        onChange(isText ? (value.trim() ? quoted(value) : null) : asNamed(value) || null);
      }}
    />
  );
}

export function TypedValue(props: Props) {
  return props.slot.wanted.type in UNITS ? <Amount {...props} /> : <Words {...props} />;
}
