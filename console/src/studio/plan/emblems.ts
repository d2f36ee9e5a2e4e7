// The icon that stands for a feature, on the sheet and in lists.

import {
  Armchair,
  BellRing,
  CircleDot,
  FireExtinguisher,
  Flame,
  type LucideIcon,
  Radio,
  Signpost,
  Siren,
  Spline,
} from "lucide-react";
import { type Kinds, lineageOf, type Role } from "./model/kinds";
import type { Piece } from "./model/storey";
import { TOOLS } from "./tools/tools";

const OF_ROLES: Record<Role, LucideIcon> = {
  floor: TOOLS.Room.icon,
  room: TOOLS.Room.icon,
  stairs: TOOLS.Stairs.icon,
  lift: TOOLS.Lift.icon,
  zone: TOOLS.Zone.icon,
  refuge: TOOLS.Refuge.icon,
  solid: TOOLS.Obstacle.icon,
  wall: TOOLS.Wall.icon,
  door: TOOLS.Door.icon,
  opening: TOOLS.Opening.icon,
  exit: TOOLS.Exit.icon,
  link: Spline,
  line: Spline,
  thing: CircleDot,
};

const OF_KINDS = new Map<string, LucideIcon>([
  ["Extinguisher", FireExtinguisher],
  ["CallPoint", BellRing],
  ["Alarm", Siren],
  ["Detector", Radio],
  ["Sign", Signpost],
  ["Fire", Flame],
  ["Seat", Armchair],
  ["Obstacle", TOOLS.Obstacle.icon],
]);

export function emblemOf(kinds: Kinds, { kind, role }: Piece): LucideIcon {
  return lineageOf(kinds, kind).flatMap((own) => OF_KINDS.get(own) ?? [])[0] ?? OF_ROLES[role];
}
