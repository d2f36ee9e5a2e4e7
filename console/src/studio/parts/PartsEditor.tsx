// The editor of parts, after that of PRESTO's DICE: a role's methods and reactions, one at a time, as a grid.

import "./parts.css";
import { CircleX, Plus, TriangleAlert } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { Search } from "../../controls/Search";
import type { Kind } from "../../generated/editing";
import { matches } from "../../wording";
import { useCatalogue } from "../catalogue";
import { useProblems } from "../checking";
import { useFileOf, useText } from "../documents";
import { OpenDialog } from "../phrases/dialogs";
import { pickNew } from "../phrases/lines";
import { NEW_GOAL, phraseOf, slotFor } from "../phrases/sentence";
import { type Play, problemsIn, usePlays } from "../play/files";
import { folded } from "../play/words";
import { homeOf } from "./adoption";
import { Heading, nameOf } from "./Heading";
import { castable, type Holder, keyOf, type Part, partsOf, repertoire, titleOf } from "./parts";
import { Sheet } from "./Sheet";
import { selectPart, useSelection } from "./selection";

const OWN_GOAL = phraseOf("Something new", "A scene or another part can then ask for it", "to ", [
  NEW_GOAL,
  { type: "name" },
]);

/** Those in the cast with the most to do come first. */
function inCast(holders: Holder[], cast: string, parts: Part[], kinds: Kind[]): Holder[] {
  const cells = new Set(cast.split(/[,;\t\n"]/).map(folded));
  const weight = (holder: Holder) => repertoire(holder, parts, kinds).flatMap((own) => own.parts).length;
  const roles = holders.filter(({ role, model }) => !model && cells.has(folded(role ?? "")));
  return roles
    .map((own) => ({ ...own, weight: weight(own) }))
    .sort((one, other) => other.weight - one.weight)
    .flatMap(({ role }) => holders.filter((own) => folded(own.role ?? "") === folded(role ?? "")));
}

function addPart(plays: Play[], holder: Holder): void {
  const { play, line } = homeOf(plays, holder);
  pickNew(
    `Add a part for ${titleOf(holder)}`,
    play,
    { under: line },
    { ...slotFor("what it is for", { type: "part" }), extras: [OWN_GOAL] },
    (edited) => selectPart({ id: "", file: play.file, line: edited.line }),
  );
}

function PartButton({ part, isChosen }: { part: Part; isChosen: boolean }) {
  const { id, play, line, original } = part;
  const problems = problemsIn(useProblems(), play, line.number, line.last);
  return (
    <button
      type="button"
      className="quiet"
      aria-pressed={isChosen}
      title={nameOf(part)}
      onClick={() => selectPart({ id, file: play.file, line: line.number })}
    >
      <span className="grows">{nameOf(part)}</span>
      {problems.some((own) => own.is_error) ? (
        <CircleX className="is-danger" aria-label="Has an error" />
      ) : (
        problems.length > 0 && <TriangleAlert className="is-caution" aria-label="Has a warning" />
      )}
      {!play.isLibrary && <span className="badge is-accent">{original ? "changed" : "yours"}</span>}
    </button>
  );
}

export function PartsEditor() {
  const plays = usePlays();
  const kinds = useCatalogue()?.kinds;
  const cast = useText(useFileOf("cast"));
  const parts = useMemo(() => partsOf(plays), [plays]);
  const holders = useMemo(() => castable(plays, kinds ?? []), [plays, kinds]);
  const playing = useMemo(() => inCast(holders, cast, parts, kinds ?? []), [holders, cast, parts, kinds]);
  const [key, chosen] = [useSelection((own) => own.holder), useSelection((own) => own.part)];
  const [sought, setSought] = useState("");

  const holder = holders.find((own) => keyOf(own) === key) ?? playing[0] ?? holders[0];
  const groups = holder && kinds ? repertoire(holder, parts, kinds) : [];
  const all = groups.flatMap((own) => own.parts);
  const part =
    all.find(({ id }) => id === chosen?.id) ??
    all.find(({ play, line }) => play.file === chosen?.file && line.number === chosen.line) ??
    all[0];
  // What is shown for want of a choice must not change as the parts are edited.
  const pinned = part && holder && (!key || chosen?.id !== part.id) ? { holder: keyOf(holder), part } : null;
  useEffect(() => {
    if (!pinned) return;
    const { id, play, line } = pinned.part;
    useSelection.setState({ holder: pinned.holder, part: { id, file: play.file, line: line.number } });
  });
  if (!holder || !kinds) return null;

  const options = (some: Holder[]) =>
    some.map((own) => (
      <option key={keyOf(own)} value={keyOf(own)}>
        {titleOf(own)}
      </option>
    ));
  const shown = groups
    .map((own) => ({ ...own, parts: own.parts.filter((each) => matches(nameOf(each), sought)) }))
    .filter((own) => own.parts.length > 0);
  return (
    <div className="parts-editor">
      <nav aria-label="Parts">
        <select
          aria-label="Role or model"
          value={keyOf(holder)}
          onChange={({ target }) => useSelection.setState({ holder: target.value, part: null, step: null })}
        >
          {playing.length > 0 && <optgroup label="In the cast">{options(playing)}</optgroup>}
          <optgroup label="Other roles">{options(holders.filter((own) => !playing.includes(own)))}</optgroup>
        </select>
        <Search label="Find a part" value={sought} onSeek={setSought} />
        <div className="part-list">
          {shown.map((group) => (
            <section key={keyOf(group.holder)} aria-label={titleOf(group.holder)}>
              <h3>{titleOf(group.holder)}</h3>
              {group.parts.map((own) => (
                <PartButton key={own.id} part={own} isChosen={own === part} />
              ))}
            </section>
          ))}
          {shown.length === 0 && <p className="muted">No part has those words.</p>}
        </div>
        <button type="button" onClick={() => addPart(plays, holder)}>
          <Plus /> Add a part
        </button>
      </nav>
      {part && (
        <Sheet
          key={part.id}
          part={part}
          heading={<Heading {...{ part, parts, plays }} chosen={holder} repertoire={all} />}
        />
      )}
      <OpenDialog />
    </div>
  );
}
