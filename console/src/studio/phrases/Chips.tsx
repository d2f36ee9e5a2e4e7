// A sentence in the making. Each slot is a chip, and pressing any words chooses anew for the slot that holds them.

import { keyed } from "../../controls/keyed";
import { isSlot, type Path, type Slot } from "./sentence";

interface Props {
  slot: Slot;
  path: Path;
  active: Path | null;
  onActivate: (path: Path) => void;
}

export function Chips({ slot, path, active, onActivate }: Props) {
  const isActive = active !== null && String(active) === String(path);
  const chip = (words: string, label: string, key?: string) => (
    <button key={key} type="button" aria-label={label} aria-current={isActive} onClick={() => onActivate(path)}>
      {words}
    </button>
  );
  const parts = keyed([...(slot.parts ?? []).entries()], ([index]) => index);
  return (
    <span className={`chip ${slot.parts ? "" : "is-empty"} ${isActive ? "is-active" : ""}`}>
      {!slot.parts && chip(slot.name, `Fill in: ${slot.name}`)}
      {parts.map(([key, [index, part]]) =>
        isSlot(part) ? (
          <Chips key={key} slot={part} path={[...path, index]} active={active} onActivate={onActivate} />
        ) : (
          part.trim() && chip(part.trim(), `Change: ${part.trim()}`, key)
        ),
      )}
    </span>
  );
}
