// Tells what a word in the text is, and leads to where it is declared.

import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import { complain, confirm } from "../../controls/notify";
import type { Hint } from "../../generated/editing";
import { reveal } from "../navigation";
import { ask, asRefused } from "../server";

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const own = Object.assign(document.createElement(tag), { className });
  own.append(...children);
  return own;
}

function cardOf({ sort, name, comment, place }: Hint): HTMLElement {
  const card = element("div", "hint", element("p", "", element("span", "badge", sort), element("strong", "", name)));
  if (comment) card.append(element("p", "", comment));
  if (place) {
    const link = element("button", "quiet small link", `${place.file}, line ${place.line}`);
    link.onclick = () => reveal(place);
    card.append(link);
  }
  return card;
}

export async function goToDefinition(file: string, at: number): Promise<void> {
  try {
    const hint = await ask({ type: "hint", file, at });
    if (hint?.place) reveal(hint.place);
    else confirm(hint ? `“${hint.name}” is the language's own` : "Put the cursor on a name or a phrase first");
  } catch (fault) {
    complain(asRefused(fault).message, asRefused(fault).help);
  }
}

export function meaning(file: string): Extension {
  return [
    hoverTooltip(
      async (_, at) => {
        const hint = await ask({ type: "hint", file, at }).catch(() => null);
        return hint && { pos: hint.from, end: hint.to, above: true, create: () => ({ dom: cardOf(hint) }) };
      },
      { hideOnChange: true },
    ),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const at = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (at !== null) void goToDefinition(file, at);
        return at !== null;
      },
    }),
  ];
}
