// Keys that work anywhere on a page. The help is made from the same table.

import { useEffect } from "react";

export interface Shortcut {
  /** As `KeyboardEvent.key` has it, with letters in upper case. */
  key: string;
  does: string;
  run: () => unknown;
}

/** By the heading that they have in the help. */
export type Shortcuts = Record<string, Shortcut[]>;

const TYPED_IN = "input:not([type=range], [type=checkbox]), select, textarea";

function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return true;
  // AltGr, which some keyboards need for brackets, is reported as Ctrl and Alt together.
  if (event.metaKey || event.ctrlKey !== event.altKey) return true;
  if (event.key === "Escape") return false;
  return target.matches(TYPED_IN) || (event.key === " " && target.matches("button, summary, [type=checkbox]"));
}

export function useShortcuts(shortcuts: Shortcuts): void {
  useEffect(() => {
    const all = Object.values(shortcuts).flat();
    const press = (event: KeyboardEvent) => {
      const shortcut = all.find((own) => own.key.toUpperCase() === event.key?.toUpperCase());
      if (!shortcut || isTaken(event)) return;
      event.preventDefault();
      shortcut.run();
    };
    // A button that was clicked would otherwise keep the focus, and take the space bar for itself.
    const release = (event: MouseEvent) => {
      const focused = document.activeElement;
      if (event.detail > 0 && focused instanceof HTMLButtonElement && !focused.closest("dialog")) focused.blur();
    };
    addEventListener("keydown", press);
    addEventListener("click", release);
    return () => {
      removeEventListener("keydown", press);
      removeEventListener("click", release);
    };
  }, [shortcuts]);
}
