// A modal window. The browser keeps the focus in it, and closes it on Escape or a click outside.

import "./dialog.css";
import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./IconButton";
import { Notices } from "./Notices";

interface Props {
  title: string;
  isWide?: boolean;
  /** Beside the title. */
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, isWide, tools, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const own = dialog.current;
    own?.showModal();
    own?.querySelector<HTMLElement>("[data-first]")?.focus();
    // Closing it, and not just removing it, gives the focus back to what opened it.
    return () => own?.close();
  }, []);
  return (
    <dialog ref={dialog} className={isWide ? "is-wide" : ""} aria-labelledby={titleId} closedby="any" onClose={onClose}>
      <header>
        <h2 id={titleId}>{title}</h2>
        {tools}
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={onClose} />
      </header>
      <div className="dialog-body">{children}</div>
      <Notices />
    </dialog>
  );
}
