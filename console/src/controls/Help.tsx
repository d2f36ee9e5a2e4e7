// What a page is for, and its keys.

import type { ReactNode } from "react";
import { Dialog } from "./Dialog";
import { Section } from "./Section";
import type { Shortcuts } from "./shortcuts";

const CAPS: Record<string, string> = { " ": "Space", Escape: "Esc", PageUp: "PgUp", PageDown: "PgDn" };

interface Props {
  shortcuts: Shortcuts;
  onClose: () => void;
  children: ReactNode;
}

export function Help({ shortcuts, onClose, children }: Props) {
  return (
    <Dialog title="Help" isWide={Object.keys(shortcuts).length > 2} onClose={onClose}>
      <p>{children}</p>
      <div className="help">
        {Object.entries(shortcuts).map(([title, group]) => (
          <Section key={title} title={title}>
            <dl>
              {group.map(({ key, does }) => (
                <div key={key}>
                  <dt>
                    <kbd>{CAPS[key] ?? key}</kbd>
                  </dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
      </div>
      <p className="muted">
        Drag the stage to move it, and scroll to zoom. With the focus on it, the arrow keys, <kbd>+</kbd> and{" "}
        <kbd>-</kbd> do the same.
      </p>
    </Dialog>
  );
}
