// A field for the name of a new scene or script, which the form refuses while it is taken.

import { asName, folded } from "../play/words";

interface Props {
  label: string;
  typed: string;
  taken: string[];
  isFirst?: boolean;
  onChange: (typed: string) => void;
}

/** Why that cannot be the name, or nothing. */
export function faultOf(typed: string, taken: string[]): string {
  const name = asName(typed);
  if (!name) return "Give it a name, in words.";
  return taken.map(folded).includes(folded(name)) ? `The name “${name}” is taken.` : "";
}

export function NameField({ label, typed, taken, isFirst, onChange }: Props) {
  return (
    <label className="grows">
      {label}
      <input
        ref={(input) => input?.setCustomValidity(faultOf(typed, taken))}
        className="grows"
        data-first={isFirst}
        autoComplete="off"
        value={typed}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
