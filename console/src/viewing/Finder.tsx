// A list of people or things that typing narrows. Enter takes the best match, and the arrows move through it.

import { type KeyboardEvent, type ReactNode, type Ref, useMemo, useState } from "react";
import { Rows } from "../controls/Rows";
import { Search } from "../controls/Search";
import { useRun } from "../link/run";
import { capitalised, kindInWords, matches } from "../wording";
import { Emblem } from "./Emblem";
import { type Entry, type Status, statusOf } from "./roster";

export const STATUS_TONES: Record<Status, string> = {
  inside: "",
  safe: "is-safe",
  stranded: "is-caution",
  incapacitated: "is-danger",
};

function Row({ entry, onChoose }: { entry: Entry; onChoose: (id: number) => void }) {
  const isActor = useRun((run) => run.cast.has(entry.id));
  const status = useRun((run) => (run.cast.get(entry.id)?.has_left ? "safe" : statusOf(run.frame, entry.id)));
  const isLocked = useRun((run) => run.things.get(entry.id)?.is.includes("locked"));
  return (
    <button type="button" className="entry quiet" title={entry.name} onClick={() => onChoose(entry.id)}>
      <Emblem kind={entry.kind} isActor={isActor} />
      <span className="grows clipped">{capitalised(entry.name)}</span>
      {status && status !== "inside" && <span className={`badge ${STATUS_TONES[status]}`}>{status}</span>}
      {isLocked && <span className="badge is-caution">locked</span>}
      <span className="muted">{kindInWords(entry.kind)}</span>
    </button>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .entry")];
  stops[stops.indexOf(event.target as HTMLElement) + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

interface Props {
  label: string;
  /** Those that are listed before anything is typed, and all that can be found. */
  listed: Entry[];
  all?: Entry[];
  field?: Ref<HTMLInputElement>;
  onChoose: (id: number) => void;
  /** Stands above the list, until something is typed. */
  children?: ReactNode;
}

export function Finder({ label, listed, all = listed, field, onChoose, children }: Props) {
  const [typed, setTyped] = useState("");
  const sought = typed.trim().toLowerCase();
  const found = useMemo(() => {
    if (!sought) return listed;
    const rank = ({ name }: Entry) => Number(name.toLowerCase() !== sought) + Number(!matches(name, sought));
    const fitting = all.filter((own) => matches(`${own.name} ${kindInWords(own.kind)}`, sought));
    return fitting.sort((a, b) => rank(a) - rank(b));
  }, [sought, listed, all]);
  return (
    <form
      className="rows-with-tools"
      onKeyDown={moveFocus}
      onSubmit={(event) => {
        event.preventDefault();
        if (sought && found[0]) onChoose(found[0].id);
      }}
    >
      <Search ref={field} label={label} value={typed} onSeek={setTyped} />
      {!sought && children}
      {found.length === 0 && <p className="muted">{sought ? "Nothing matches." : "None is known."}</p>}
      <Rows label="Matches" items={found}>
        {(entry) => <Row entry={entry} onChoose={onChoose} />}
      </Rows>
    </form>
  );
}
