// Chooses what a column is: one that every cast may have, or a quality of some kind of actor.

import { useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { Search } from "../../controls/Search";
import { matches } from "../../wording";
import { indexOfColumn } from "./columns";
import type { Vocabulary } from "./vocabulary";

interface Props {
  title: string;
  present: string[];
  vocabulary: Vocabulary;
  onChoose: (name: string) => void;
  onClose: () => void;
}

export function ColumnDialog({ title, present, vocabulary, onChoose, onClose }: Props) {
  const [sought, setSought] = useState("");
  const typed = sought.trim();
  const offers = [...vocabulary.columns]
    .filter(([name, about]) => indexOfColumn(present, name) < 0 && matches(`${name} ${about}`, sought))
    .toSorted(([a], [b]) => Number(b.startsWith(typed.toLowerCase())) - Number(a.startsWith(typed.toLowerCase())));
  if (typed && indexOfColumn([...present, ...vocabulary.columns.keys()], typed) < 0)
    offers.push([typed, "A column of your own. It does nothing until a kind of actor has that quality"]);
  const choose = (name: string) => {
    onChoose(name);
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (offers[0]) choose(offers[0][0]);
        }}
      >
        <Search label="Find a column" data-first value={sought} onSeek={setSought} />
      </form>
      <ul className="cast-columns">
        {offers.map(([name, about]) => (
          <li key={name}>
            <button type="button" className="listed" onClick={() => choose(name)}>
              <strong>{name}</strong>
              <span className="muted">{about}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
