// What each editor is for, and their keys.

import { Dialog } from "../controls/Dialog";
import { Section } from "../controls/Section";
import { closeSheet } from "./sheets";

const HELP: Record<string, Record<string, string>> = {
  Editors: {
    Plan: "The building, and where things are",
    Cast: "Who is in it",
    Script: "The scenes, and what leads from one to the next",
    Parts: "What each role does, step by step",
    Text: "The situations, and all of it as text",
    Browse: "What there is, and what uses what",
  },
  Everywhere: { "Ctrl+Z": "Undo", "Ctrl+Y": "Redo", "Ctrl+S": "Save" },
  "In the cast": {
    Enter: "Change the cell, or just type",
    "Shift+arrows": "Select several cells",
    Delete: "Empty them",
    "Ctrl+C, Ctrl+V": "Copy to a spreadsheet, or paste from one",
  },
  "In the plan": {
    Arrows: "Nudge or aim. With Shift, further",
    Enter: "Click there, or finish the shape",
    Alt: "Draw without snapping",
    "Ctrl+D": "Duplicate",
    "F, +, -": "Fit the plan in, and zoom",
    "PgUp, PgDn": "To another level",
    Space: "Hold it, and drag to pan",
  },
  "In the text": {
    "Ctrl+Space": "What can stand here",
    Tab: "To a phrase's next slot, or indent",
    "Esc, Tab": "Leave the text",
    F8: "To the next problem",
    F12: "To where it is declared",
    F2: "Rename it everywhere",
    F4: "Tidy the spacing",
    "Ctrl+F": "Find and replace",
  },
};

export function StudioHelp() {
  return (
    <Dialog title="Help" isWide onClose={closeSheet}>
      <p>
        All the editors change the same few text files, in the scenario's folder. Nothing is written until you save, and
        the run then goes on with your changes or, if it cannot, begins again.
      </p>
      <div className="help studio-help">
        {Object.entries(HELP).map(([title, lines]) => (
          <Section key={title} title={title}>
            <dl>
              {Object.entries(lines).map(([term, does]) => (
                <div key={term}>
                  <dt>{title === "Editors" ? <strong>{term}</strong> : <kbd>{term}</kbd>}</dt>
                  <dd>{does}</dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
