// Draws gates: doors swing, those of lifts slide, and exits have a green mat.

import { Color, Vector3 } from "three";
import type { Gate, Thing } from "../generated/protocol";
import { lineageOf } from "./colours";
import { type Cue, enlargement, wallHeight } from "./cue";
import { leaf, mat } from "./models/marks";

const SWING_S = 0.45;
const WIDEST_LEAF_M = 1.45;
const THICK_M = 0.09;
const WOOD = new Color("#b9803f");
const STEEL = new Color("#8794a3");
const LOCKED = new Color("#c2180b");
const EXIT = new Color("#19a35b");
const WALL = new Color("#fbf8f2");

export class Doors {
  /** From 0 to 1, by id. */
  private readonly openness = new Map<number, number>();

  draw(cue: Cue): void {
    for (const gate of cue.plan.gates) {
      const [thing, from] = [cue.run.things.get(gate.id), new Vector3()];
      if (thing && cue.storeys.place(...gate.line[0], gate.z, from)) this.drawGate(cue, gate, thing, from);
    }
  }

  private swing(cue: Cue, { id, is }: Thing): number {
    const wanted = is.includes("open") ? 1 : 0;
    const [was, most] = [this.openness.get(id) ?? wanted, cue.elapsedS / SWING_S];
    const open = Math.abs(wanted - was) <= most ? wanted : was + Math.sign(wanted - was) * most;
    this.openness.set(id, open);
    cue.isMoving ||= open !== wanted;
    return open;
  }

  private drawGate(cue: Cue, { id, line: [a, b], is_exit, lift }: Gate, thing: Thing, from: Vector3): void {
    const way = new Vector3(b[0] - a[0], b[1] - a[1], 0);
    const [wide, yaw, middle] = [way.length(), Math.atan2(way.y, way.x), from.clone().addScaledVector(way, 0.5)];
    const [open, wall_m, leaves] = [this.swing(cue, thing), wallHeight(cue.view), cue.batches.of(leaf)];
    const high = Math.min(wall_m - 0.05, 2.1);
    cue.spots.push({ id, at: middle, height_m: high, radius_m: Math.min(wide / 2, 0.7) });
    if (is_exit) cue.batches.of(mat).add(middle, yaw, [wide, 0.9, 1], EXIT, thing.is_remembered);

    const isDoor = lift !== null || lineageOf(cue.plan, thing.kind).includes("Door");
    if (isDoor && cue.view.camera === "eyes") {
      leaves.add(from.clone().setZ(from.z + high), yaw, [wide, 0.14, wall_m - high], WALL);
    }
    if (!isDoor && open === 1) return;
    const isLocked = thing.is.includes("locked");
    const colour = isLocked ? LOCKED : lift === null ? WOOD : STEEL;
    // A locked door is the thicker, for those who cannot tell its colour.
    const thick = THICK_M * enlargement(cue, THICK_M, 2.5, 3) * (isLocked ? 2.2 : 1);
    const hinges = lift !== null || wide > WIDEST_LEAF_M ? [from, from.clone().add(way)] : [from];
    for (const [index, hinge] of hinges.entries()) {
      const long = (wide / hinges.length) * (lift === null ? 1 : 1 - 0.9 * open);
      const angle = lift === null ? 1.45 * open : 0;
      leaves.add(hinge, yaw + (index ? Math.PI - angle : angle), [long, thick, high], colour, thing.is_remembered);
    }
  }
}
