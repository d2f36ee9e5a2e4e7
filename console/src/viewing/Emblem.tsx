// What stands beside a name: an actor's colour, or an icon for a thing's kind.

import { Bell, Box, DoorOpen, Flame, LogOut, type LucideIcon, MapPin, Signpost, Square } from "lucide-react";
import { useRun } from "../link/run";
import { colourOfKind, lineageOf } from "../stage/colours";

const ICONS = new Map<string, LucideIcon>([
  ["Fire", Flame],
  ["Exit", LogOut],
  ["Gate", DoorOpen],
  ["Room", Square],
  ["Place", MapPin],
  ["Sounder", Bell],
  ["Sign", Signpost],
]);

export function Emblem({ kind, isActor }: { kind: string; isActor: boolean }) {
  const colour = useRun((run) => (isActor ? colourOfKind(run.plan, run.members, kind) : null));
  const Icon = useRun((run) => ICONS.get(lineageOf(run.plan, kind).find((own) => ICONS.has(own)) ?? "") ?? Box);
  return <span className="emblem">{colour ? <span style={{ background: colour }} /> : <Icon />}</span>;
}
