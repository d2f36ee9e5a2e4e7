// The colour of each kind of actor. They are Okabe and Ito's, which colour-blind people can tell apart.

import { Color, ColorManagement } from "three";
import type { Figure, Plan } from "../generated/protocol";

// Colours are drawn as they are written, so that they match the page's.
ColorManagement.enabled = false;

export const ACCENT = new Color("#0b5cad");
export const PALETTE = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#3d4450"];

/** What people expect of these, as places in the palette. A kind has its wish if no other has taken it. */
const WISHES: Record<string, number> = {
  Nurse: 0,
  Patient: 1,
  Casualty: 1,
  Doctor: 2,
  Medic: 2,
  Visitor: 3,
  Firefighter: 5,
};

let scenario: string | undefined;
let lastCast: ReadonlyMap<number, Pick<Figure, "kind">> | undefined;
const given = new Map<string, number>();

/** Itself, and then all that it is a kind of. */
export function lineageOf(plan: Plan | null, kind: string): string[] {
  return plan?.kinds.find((own) => own.name === kind)?.lineage ?? [kind];
}

function give(kind: string): number {
  const uses = PALETTE.map((_, index) => [...given.values()].filter((own) => own === index).length);
  const fewest = Math.min(...uses);
  const wish = WISHES[kind];
  const index = wish !== undefined && uses[wish] === fewest ? wish : uses.indexOf(fewest);
  given.set(kind, index);
  return index;
}

/** A kind keeps its colour for as long as the scenario is shown, whoever comes and goes. */
export function colourOfKind(plan: Plan | null, cast: ReadonlyMap<number, Pick<Figure, "kind">>, kind: string): string {
  if (plan?.name !== scenario) {
    scenario = plan?.name;
    lastCast = undefined;
    given.clear();
  }
  if (cast !== lastCast) {
    lastCast = cast;
    const kinds = new Set<string>();
    for (const figure of cast.values()) if (!given.has(figure.kind)) kinds.add(figure.kind);
    const inTurn = [...kinds].sort().sort((a, b) => Number(b in WISHES) - Number(a in WISHES));
    for (const own of inTurn) give(own);
  }
  return PALETTE[given.get(kind) ?? give(kind)] as string;
}
