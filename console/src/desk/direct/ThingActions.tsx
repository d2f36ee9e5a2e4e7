// A button for each obvious thing to do to a door, a room, an alarm or a prop.

import {
  Bell,
  BellOff,
  DoorClosed,
  DoorOpen,
  Droplets,
  Flame,
  Lock,
  LockOpen,
  type LucideIcon,
  Plus,
  Trash2,
} from "lucide-react";
import { act } from "../../controls/notify";
import type { Dossier } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { useView } from "../../stage/view";
import { isA } from "../../viewing/roster";
import { create, setFlag, useHasFire } from "./deeds";
import { KindSelect, useKindToAdd } from "./KindSelect";

type Face = [icon: LucideIcon, text: string];

/** A quality, and the buttons that make it hold and not hold. */
const SWITCHES: [string, Face, Face][] = [
  ["locked", [Lock, "Lock"], [LockOpen, "Unlock"]],
  ["open", [DoorOpen, "Open"], [DoorClosed, "Shut"]],
  ["sounding", [Bell, "Sound"], [BellOff, "Silence"]],
  ["burning", [Flame, "Light"], [Droplets, "Put out"]],
];

export function RemoveButton({ dossier: { id, name } }: { dossier: Dossier }) {
  const isLive = useRun((run) => run.clock?.is_live);
  const remove = async () => {
    if (await act({ type: "remove", thing: id }, `${name} is removed`)) useView.setState({ selected: null });
  };
  return (
    <button type="button" className="dangerous" disabled={!isLive} onClick={remove}>
      <Trash2 />
      Remove
    </button>
  );
}

export function ThingActions({ dossier }: { dossier: Dossier }) {
  const isLive = useRun((run) => run.clock?.is_live);
  const hasFire = useHasFire();
  const [kind, setKind] = useKindToAdd();
  const isPlace = isA(dossier.kind, "Place");
  return (
    <fieldset className="actions" disabled={!isLive}>
      {SWITCHES.map(([quality, on, off]) => {
        const value = dossier.qualities.find((own) => own.name === quality)?.value;
        if (value?.type !== "flag") return null;
        const [Icon, text] = value.value ? off : on;
        return (
          <button key={quality} type="button" onClick={() => setFlag(dossier.id, quality, !value.value)}>
            <Icon />
            {text}
          </button>
        );
      })}
      {isPlace && hasFire && (
        <button type="button" onClick={() => create("Fire", dossier.id)}>
          <Flame />
          Start a fire here
        </button>
      )}
      {isPlace && (
        <div className="row">
          <KindSelect className="grows" value={kind} onChange={({ target }) => setKind(target.value)} />
          <button type="button" onClick={() => create(kind, dossier.id)}>
            <Plus />
            Add here
          </button>
        </div>
      )}
      {!isPlace && !isA(dossier.kind, "Gate") && <RemoveButton dossier={dossier} />}
    </fieldset>
  );
}
