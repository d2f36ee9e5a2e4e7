// The table of tools: the key, the guidance and the gesture of each, and what it can be set to draw.

import {
  ArrowUpDown,
  Box,
  BrickWall,
  DoorOpen,
  FireExtinguisher,
  Footprints,
  LogOut,
  type LucideIcon,
  MousePointer2,
  Move,
  RectangleHorizontal,
  Ruler,
  ShieldCheck,
  SquareDashed,
  UnfoldHorizontal,
  User,
} from "lucide-react";
import type { Drawing } from "../drawing";
import type { Form } from "../model/geometry";
import { actorKinds, classesFor, type Kinds, type Role, roleOf } from "../model/kinds";
import { type ToolName, useView } from "../view";
import { gapping } from "./gapping";
import type { Gesture } from "./gesture";
import { furnishing, peopling, tracing } from "./outlining";
import { measuring, sliding } from "./picturing";
import { selecting } from "./selecting";

interface Tool {
  icon: LucideIcon;
  /** Those with none belong to the picture, and are not in the palette. */
  key?: string;
  guidance: string;
  /** Once a first corner has been clicked. */
  goingOn?: string;
  kinds?: (kinds: Kinds) => string[];
  gesture: (drawing: Drawing, kind: string, widthM: number) => Gesture;
}

const playing = (form: Form, roles: Role[]) => (kinds: Kinds) =>
  classesFor(kinds, form).filter((own) => roles.includes(roleOf(kinds, form, own)));

function outline(icon: LucideIcon, key: string, roles: Role[], remark: string): Tool {
  return {
    icon,
    key,
    guidance: `Drag a rectangle, or click each corner. ${remark}`,
    goingOn: "Click the next corner. To finish, click the first again or press Enter. Backspace takes one back.",
    kinds: playing("polygon", roles),
    gesture: (drawing, kind) => tracing(drawing, kind, "polygon"),
  };
}

function gap(icon: LucideIcon, key: string, role: Role, guidance: string): Tool {
  return { icon, key, guidance, kinds: playing("line", [role]), gesture: gapping };
}

export const TOOLS: Record<ToolName, Tool> = {
  Select: {
    icon: MousePointer2,
    key: "V",
    guidance:
      "Click to select, then drag it or its handles. Hold Shift to select several. Drag elsewhere to look around.",
    gesture: selecting,
  },
  Room: outline(RectangleHorizontal, "R", ["room", "floor"], "A room's outline is its walls."),
  Wall: {
    icon: BrickWall,
    key: "W",
    guidance: "Drag a wall within a room, or click each of its bends.",
    goingOn: "Click the next bend. To finish, click the last again or press Enter. Backspace takes one back.",
    gesture: (drawing) => tracing(drawing, "Wall", "line"),
  },
  Door: gap(DoorOpen, "D", "door", "Click a wall between two rooms, or drag along it for another width."),
  Opening: gap(
    UnfoldHorizontal,
    "O",
    "opening",
    "Click a wall for a gap with no door, or drag along it for another width.",
  ),
  Exit: gap(LogOut, "E", "exit", "Click an outer wall, or drag along it. Whoever passes an exit is safe."),
  Stairs: outline(Footprints, "S", ["stairs"], "Draw them beside a room; they get a door on each of their levels."),
  Lift: outline(ArrowUpDown, "L", ["lift"], "Draw it beside a room; it gets a door on each level."),
  Zone: outline(SquareDashed, "Z", ["zone"], "A zone names part of the floor, and adds no wall."),
  Refuge: outline(ShieldCheck, "G", ["refuge"], "Draw it within a room. It is a place of safety."),
  Obstacle: outline(Box, "B", ["solid"], "People go round it."),
  Thing: {
    icon: FireExtinguisher,
    key: "T",
    guidance: "Choose its kind, then click where it stands.",
    kinds: (kinds) => classesFor(kinds, "point"),
    gesture: furnishing,
  },
  Person: {
    icon: User,
    key: "P",
    guidance: "Choose their kind, then click where they start. They join the cast.",
    kinds: actorKinds,
    gesture: peopling,
  },
  Scale: {
    icon: Ruler,
    guidance: "Give the picture its scale: click one end of something whose length you know, such as a long wall.",
    goingOn: "Now click its other end.",
    gesture: measuring,
  },
  Slide: {
    icon: Move,
    guidance: "Drag the picture into place, or use the arrow keys. Press Esc when it is there.",
    gesture: sliding,
  },
};

/** Unless it has been set to another, a tool draws the kind of its own name. */
export function kindOf(tool: ToolName, chosen: string | undefined, kinds: Kinds): string {
  const offered = TOOLS[tool].kinds?.(kinds) ?? [];
  return [chosen, tool === "Thing" ? "Extinguisher" : tool].find((own) => own && offered.includes(own)) ?? tool;
}

const BUILT_IN_A_MODEL: ToolName[] = ["Wall", "Stairs", "Lift", "Obstacle"];

/** Why that tool cannot be used, or null if it can. */
export function barTo({ plan, kinds, floors }: Drawing, name: ToolName): string | null {
  if (plan.isInDegrees) return "The plan must first be put into metres";
  if (floors.length > 0 && BUILT_IN_A_MODEL.includes(name)) return "In a 3D level, this is part of the model";
  return TOOLS[name].kinds?.(kinds).length === 0 ? 'It needs the line "use building" in a .play file' : null;
}

export function gestureOf(drawing: Drawing): Gesture {
  const { tool, kinds, widthsM } = useView.getState();
  if (drawing.plan.isInDegrees) return selecting(drawing);
  return TOOLS[tool].gesture(drawing, kindOf(tool, kinds[tool], drawing.kinds), widthsM[tool] ?? 1);
}
