// Conditions, kinds and qualities, to be clicked or dragged into the text.

import type { EditorView } from "@codemirror/view";
import { useEffect, useMemo, useState } from "react";
import { Rows } from "../../controls/Rows";
import { Search } from "../../controls/Search";
import { Segments } from "../../controls/Segments";
import type { Catalogue, Phrase, Sort } from "../../generated/editing";
import { matches } from "../../wording";
import { useCatalogue } from "../catalogue";
import { textOf } from "../documents";
import { ask } from "../server";
import { wordingOf } from "./completion";
import { parentOf } from "./indentation";
import { beginDrag, place } from "./placing";

const SHELVES = ["Conditions", "Kinds", "Qualities"] as const;
type Shelf = (typeof SHELVES)[number];

function wordsOf(catalogue: Catalogue | null, sort: Sort): Phrase[] {
  const entries = catalogue?.entries ?? [];
  return entries
    .filter((own) => own.sort === sort)
    .toSorted((a, b) => Number(a.is_library) - Number(b.is_library) || a.name.localeCompare(b.name))
    .map(({ name, parent, comment }) => ({
      pieces: [{ type: "words", text: name }],
      group: entries[parent ?? -1]?.name ?? "",
      comment,
      executors: [],
    }));
}

/** Those that can stand under that line or, with none, in a situation. */
function conditionsUnder(file: string, under: number | null): Promise<Phrase[]> {
  const wanted = { type: "condition" } as const;
  if (under !== null) return ask({ type: "choices", file, under, wanted });
  const text = `${textOf(file)}\nsituation something is so:`;
  return ask({ type: "choices", file, under: text.split("\n").length, wanted }, [{ file, text }]);
}

export function Palette({ view, file, line }: { view: EditorView | null; file: string; line: number }) {
  const catalogue = useCatalogue();
  const [shelf, setShelf] = useState<Shelf>("Conditions");
  const [sought, setSought] = useState("");
  const [conditions, setConditions] = useState<Phrase[]>([]);
  const doc = view?.state.doc;
  const under = (doc && parentOf(doc, doc.line(Math.min(line, doc.lines)).from)?.number) ?? null;
  useEffect(() => {
    if (!view || !catalogue) return;
    let isWanted = true;
    conditionsUnder(file, under).then((own) => isWanted && setConditions(own), console.warn);
    return () => {
      isWanted = false;
    };
  }, [view, file, under, catalogue]);
  const phrases = useMemo(() => {
    const all = shelf === "Conditions" ? conditions : wordsOf(catalogue, shelf === "Kinds" ? "kind" : "quality");
    return all.filter((own) => matches(`${wordingOf(own)} ${own.group}`, sought));
  }, [shelf, conditions, catalogue, sought]);

  if (!view) return <p className="muted">Choose one of the scenario's own .play files to write in.</p>;
  const segments = SHELVES.map((value) => ({ value, text: value }));
  return (
    <div className="rows-with-tools">
      <Segments label="What to list" segments={segments} chosen={shelf} onChoose={setShelf} />
      <Search label="Search the palette" value={sought} onSeek={setSought} />
      <Rows label={shelf} items={phrases}>
        {(phrase) => (
          <button
            type="button"
            className="listed palette-phrase"
            title={phrase.comment ?? undefined}
            draggable
            onDragStart={(event) => beginDrag(event.dataTransfer, phrase)}
            onClick={() => place(view, phrase, view.state.selection.main.from, view.state.selection.main.to)}
          >
            <span className="grows">{wordingOf(phrase)}</span>
            {shelf !== "Conditions" && <span className="muted">{phrase.group}</span>}
          </button>
        )}
      </Rows>
      <p className="muted">Click one to write it at the cursor, or drag it into the text.</p>
    </div>
  );
}
