// Which lines of the story matter most, and how each is marked.

import { Bookmark, CircleDot, Diamond, Flag, type LucideIcon, Megaphone, Target, Trophy } from "lucide-react";
import type { Line } from "../../generated/protocol";

/** By the kind of line. Where two would overlap on the timeline, the earlier here is shown. */
export const MARKS = new Map<string, LucideIcon>([
  ["bookmark", Bookmark],
  ["outcome", Trophy],
  ["checkpoint", Flag],
  ["objective", Target],
  ["choice", Diamond],
  ["ordered", Megaphone],
  ["directed", Megaphone],
  ["situation", CircleDot],
]);

export function isLandmark(line: Line): boolean {
  return MARKS.has(line.kind);
}
