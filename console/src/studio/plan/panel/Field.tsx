// The labelled controls of the inspector. What is typed takes effect on Enter, or on leaving the field.

import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { capitalised, kindInWords, squash } from "../../../wording";
import { toCentimetre } from "../model/geometry";

interface TypedProps extends Omit<ComponentProps<"input">, "value"> {
  value: string;
  /** Why that will not do, if it will not. */
  check?: (typed: string) => string | null;
  onCommit: (typed: string) => void;
}

export function Typed({ value, check, onCommit, ...rest }: TypedProps) {
  const [draft, setDraft] = useState<string | null>(null);
  const finish = (field: HTMLInputElement, isLeaving: boolean) => {
    const typed = draft?.trim() ?? value;
    const fault = typed === value ? null : check?.(typed);
    field.setCustomValidity(fault ?? "");
    if (fault) return isLeaving || field.reportValidity();
    setDraft(null);
    if (typed !== value) onCommit(typed);
  };
  const press = (event: KeyboardEvent<HTMLInputElement>) => {
    if (event.key === "Enter") finish(event.currentTarget, false);
    if (event.key !== "Escape" || draft === null) return;
    event.preventDefault();
    event.currentTarget.setCustomValidity("");
    setDraft(null);
  };
  return (
    <input
      type="text"
      autoComplete="off"
      value={draft ?? value}
      onChange={({ target }) => {
        target.setCustomValidity("");
        setDraft(target.value);
      }}
      onKeyDown={press}
      onBlur={({ target }) => finish(target, true)}
      {...rest}
    />
  );
}

interface MetresProps extends Omit<ComponentProps<"input">, "value"> {
  value: number;
  least?: number;
  onCommit: (metres: number) => void;
}

const metresIn = (typed: string) => (typed === "" ? Number.NaN : Number(typed.replace(",", ".").replace(/\s*m$/, "")));

export function Metres({ value, least = -Infinity, onCommit, ...rest }: MetresProps) {
  const check = (typed: string) => {
    if (!Number.isFinite(metresIn(typed))) return "Type a number of metres, such as 1.2.";
    return metresIn(typed) < least ? `It must be at least ${least} m.` : null;
  };
  return (
    <span className="plan-measured" data-unit="m">
      <Typed
        inputMode="decimal"
        value={String(toCentimetre(value))}
        check={check}
        onCommit={(own) => onCommit(metresIn(own))}
        {...rest}
      />
    </span>
  );
}

interface KindProps extends Omit<ComponentProps<"select">, "value"> {
  /** Empty where several differ. */
  value: string;
  /** By their heading, or under none if that is empty. */
  groups: Record<string, string[]>;
  onChoose: (kind: string) => void;
}

export function KindChoice({ value, groups, onChoose, ...rest }: KindProps) {
  const known = Object.values(groups)
    .flat()
    .find((own) => squash(own) === squash(value));
  const options = (kinds: string[]) =>
    kinds.map((own) => (
      <option key={own} value={own}>
        {capitalised(kindInWords(own))}
      </option>
    ));
  return (
    <select value={known ?? value} onChange={({ target }) => onChoose(target.value)} {...rest}>
      {!known && <option value={value}>{value || "Several kinds"}</option>}
      {Object.entries(groups).map(([heading, kinds]) =>
        heading ? (
          <optgroup key={heading} label={heading}>
            {options(kinds)}
          </optgroup>
        ) : (
          options(kinds)
        ),
      )}
    </select>
  );
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: (id: string) => ReactNode;
}) {
  const id = useId();
  return (
    <div className="plan-field" title={hint}>
      <label htmlFor={id}>{label}</label>
      {children(id)}
    </div>
  );
}
