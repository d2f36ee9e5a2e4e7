// Everything that the scenario and its libraries declare, by its sort or by a search.

import "./browse.css";
import { useMemo } from "react";
import { Rows } from "../../controls/Rows";
import { Search } from "../../controls/Search";
import type { Sort } from "../../generated/editing";
import { matches } from "../../wording";
import { useCatalogue } from "../catalogue";
import { Details } from "./Details";
import { type Item, itemsOf, treeOf } from "./relations";
import { lookAt, SHELVES, useBrowsing } from "./shelves";

function listOf(items: Item[], shelf: Sort, sought: string, showsLibrary: boolean): { item: Item; depth: number }[] {
  const isWanted = (own: Item) => showsLibrary || !own.is_library;
  const shelved = items.filter((own) => own.sort === shelf);
  if (!sought && shelf === "kind") return treeOf(shelved, isWanted);
  const found = sought ? items.filter((own) => matches(`${own.name} ${own.comment ?? ""}`, sought)) : shelved;
  const rank = (own: Item) => 2 * Number(!matches(own.name, sought)) + Number(own.is_library);
  return found
    .filter(isWanted)
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name, "en", { numeric: true }))
    .map((item) => ({ item, depth: 0 }));
}

export function Browser() {
  const catalogue = useCatalogue();
  const { shelf, sought, showsLibrary, trail } = useBrowsing();
  const items = useMemo(
    () => (catalogue ? itemsOf(catalogue).filter((own) => SHELVES.has(own.sort)) : []),
    [catalogue],
  );
  const list = useMemo(() => listOf(items, shelf, sought.trim(), showsLibrary), [items, shelf, sought, showsLibrary]);
  const shown = items.find((own) => own.key === trail.at(-1)) ?? list[0]?.item;
  const countOf = (sort: Sort) => items.filter((own) => own.sort === sort && (showsLibrary || !own.is_library)).length;
  return (
    <div className="browser">
      <nav aria-label="Sorts">
        {[...SHELVES].map(([sort, title]) => (
          <button
            key={sort}
            type="button"
            className="listed"
            aria-current={!sought && sort === shelf}
            onClick={() => useBrowsing.setState({ shelf: sort, sought: "", trail: [] })}
          >
            <span className="grows">{title}</span>
            <span className="muted">{countOf(sort)}</span>
          </button>
        ))}
      </nav>
      <div className="rows-with-tools">
        <Search
          label="Search everything"
          value={sought}
          onSeek={(own) => useBrowsing.setState({ sought: own, trail: [] })}
        />
        <label className="row">
          <input
            type="checkbox"
            checked={showsLibrary}
            onChange={({ target }) => useBrowsing.setState({ showsLibrary: target.checked })}
          />
          With what the libraries have
        </label>
        {catalogue && list.length === 0 && (
          <p className="muted">{sought ? "Nothing has those words." : "There are none."}</p>
        )}
        <Rows
          label={sought ? "Found" : (SHELVES.get(shelf) ?? "")}
          items={list}
          keepsTo={list.findIndex((own) => own.item === shown)}
        >
          {({ item, depth }) => (
            <button
              type="button"
              className="listed"
              style={{ paddingLeft: `${0.5 + depth}rem` }}
              title={item.name}
              aria-current={item === shown}
              onClick={() => lookAt(item)}
            >
              <span className="clipped grows">{item.name}</span>
              <span className="muted">{sought ? item.sort : item.sort !== "kind" && item.owner?.name}</span>
              {!item.is_library && <span className="badge is-accent">yours</span>}
            </button>
          )}
        </Rows>
      </div>
      {shown && <Details key={shown.key} item={shown} items={items} />}
    </div>
  );
}
