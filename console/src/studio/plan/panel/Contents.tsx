// All that is on the level, as a list to search and to select from.

import { User } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useMemo, useState } from "react";
import { Rows } from "../../../controls/Rows";
import { Search } from "../../../controls/Search";
import { capitalised, kindInWords, matches } from "../../../wording";
import { bringIntoSight } from "../camera";
import { useDrawing } from "../drawing";
import { emblemOf } from "../emblems";
import { called } from "../names";
import { select, selectPerson, takeTool, toggle, useView } from "../view";

/** The arrow keys go through the list, so that it is one stop for Tab. */
function step(event: KeyboardEvent<HTMLElement>): void {
  const row = event.currentTarget.parentElement;
  const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
}

export function Contents() {
  const { storey, kinds, people } = useDrawing();
  const { selection, person } = useView();
  const [sought, setSought] = useState("");
  const items = useMemo(() => {
    const order = new Intl.Collator("en", { numeric: true });
    const features = storey.pieces
      .map((own) => ({
        id: own.index,
        name: called([own]),
        kind: own.kind,
        box: own.box,
        Emblem: emblemOf(kinds, own),
        isMinor: own.form !== "polygon" || own.role === "solid",
      }))
      .sort((a, b) => Number(a.isMinor) - Number(b.isMinor) || order.compare(a.name, b.name));
    const cast = people
      .filter((own) => own.row && own.level === storey.level)
      .map(({ name, kind, at }) => ({ id: name, name, kind, box: { min: at, max: at }, Emblem: User }));
    return [...features, ...cast].filter((own) => matches(`${own.name} ${kindInWords(own.kind)}`, sought));
  }, [storey, kinds, people, sought]);
  const chosen = useMemo(() => new Set([...selection, person]), [selection, person]);
  const latest = items.findIndex((own) => own.id === (person ?? selection.at(-1)));

  const choose = ({ id, box }: (typeof items)[number], event: MouseEvent) => {
    takeTool("Select");
    if (typeof id === "string") selectPerson(id);
    else if (event.shiftKey || event.ctrlKey || event.metaKey) toggle(id);
    else select([id]);
    bringIntoSight(box);
  };
  const found = items.flatMap(({ id }) => (typeof id === "number" ? id : []));
  return (
    <div className="rows-with-tools">
      <div className="row">
        <Search label="Find on this level" value={sought} onSeek={setSought} />
        {sought && found.length > 1 && (
          <button type="button" onClick={() => select(found)}>
            Select all {found.length}
          </button>
        )}
      </div>
      <Rows label="Features" items={items} keepsTo={latest}>
        {(item) => (
          <button
            type="button"
            className="listed"
            aria-current={chosen.has(item.id)}
            tabIndex={item === items[Math.max(latest, 0)] ? 0 : -1}
            onClick={(event) => choose(item, event)}
            onKeyDown={step}
          >
            <item.Emblem />
            <span className="grows clipped">{capitalised(item.name)}</span>
            <span className="muted">{kindInWords(item.kind)}</span>
          </button>
        )}
      </Rows>
    </div>
  );
}
