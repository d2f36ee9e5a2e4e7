// Draws props, fires, the cars of lifts, and whatever is sounding.

import { Color, Line3, Vector2, Vector3 } from "three";
import type { Area, Thing } from "../generated/protocol";
import { lineageOf, PALETTE } from "./colours";
import { byKind, type Cue, enlargement, lotOf } from "./cue";
import type { Figures } from "./figures";
import { disc, flame, mat, ripple } from "./models/marks";
import { PROPS, type Prop } from "./models/props";
import { FIELD } from "./motion";
import { boxOf } from "./scenery";
import type { Triple } from "./shapes";

const [ALARM, EMBERS, ASH, CAR] = [new Color("#d62f21"), new Color("#ffc48a"), new Color("#4a4642"), new Color("#fff")];
const TINTS = PALETTE.map((own) => new Color(own));
const TONGUES = 7;

/** Moves a point until it is that far from the walls, so that flames do not show in the next room. */
function clearOfWalls({ plan, storeys }: Cue, [x, y, z]: Triple, by_m: number): Vector3 {
  const [at, nearest] = [new Vector3(x, y, 0), new Vector3()];
  for (const wall of [...plan.walls, ...plan.gates]) {
    if (storeys.at(wall.z) !== storeys.at(z)) continue;
    new Line3(new Vector3(...wall.line[0]), new Vector3(...wall.line[1])).closestPointToPoint(at, true, nearest);
    if (at.distanceTo(nearest) < by_m) at.sub(nearest).setLength(by_m).add(nearest);
  }
  return at.setZ(z).add(storeys.at(z).offset);
}

function drawFire(cue: Cue, { id, is, heat_kw, is_remembered, at: place }: Thing, at: Vector3): number {
  // A flame's width goes with its heat to the power of two fifths.
  const width = Math.max(0.14 * heat_kw ** 0.4, 0.8);
  const wide = width * enlargement(cue, width, 20, 3);
  if (place) at.copy(clearOfWalls(cue, place, Math.min(0.55 * wide, 1.4)));
  const isBurning = is.includes("burning");
  cue.batches.of(disc).add(at, 0, [1.1 * wide, 1.1 * wide, 1], isBurning ? EMBERS : ASH, is_remembered);
  for (let index = 0; isBurning && index < TONGUES; index++) {
    const flicker = Math.sin(cue.timeS * (5 + index) + 2.1 * index + id);
    const [angle, out, size] = [(2 * Math.PI * index) / (TONGUES - 1), index ? 0.3 * wide : 0, index ? 0.42 : 0.66];
    const foot = new Vector3(Math.cos(angle), Math.sin(angle), 0).multiplyScalar(out).add(at);
    const across = wide * size * (1 + 0.15 * flicker);
    const high = Math.max(1.4 * width * size * (1 + 0.25 * flicker), cue.view.camera === "plan" ? 2.2 + size : 0);
    cue.batches.of(flame).add(foot, angle + flicker, [across, across, high], undefined, is_remembered);
  }
  return wide / 2;
}

function drawProp(cue: Cue, thing: Thing, at: Vector3, yaw: number): number {
  const { model, fills, width_m } = byKind(cue.plan, thing.kind, PROPS) ?? (PROPS.Thing as Prop);
  const larger = width_m ? enlargement(cue, width_m, 8, 2.5) : 1;
  const [across, along, up] = fills ? thing.size_m : [larger, larger, width_m && width_m < 1 ? 1 : larger];
  const tint = TINTS[Math.floor(lotOf(thing.id) * TINTS.length)];
  cue.batches.of(model).add(at, yaw, [along, across, Math.max(up, 0.05)], tint, thing.is_remembered);
  return (fills ? Math.max(across, along) : larger * (width_m ?? 1.2)) / 2;
}

function drawCar({ run, storeys, batches }: Cue, { id, rings }: Area): void {
  const [lift, at] = [run.things.get(id), new Vector3()];
  const box = boxOf(rings);
  const [middle, size] = [box.getCenter(new Vector2()), box.getSize(new Vector2())];
  if (!lift?.at || !storeys.place(middle.x, middle.y, lift.at[2], at)) return;
  batches.of(mat).add(at, 0, [0.8 * size.x, 0.8 * size.y, 1], CAR, lift.is_remembered);
}

export function drawThings(cue: Cue, figures: Figures): void {
  const { plan, run, storeys } = cue;
  for (const area of plan.areas) if (area.shape === "lift") drawCar(cue, area);
  const furniture = new Set(plan.solids.map((own) => own.thing));
  for (const thing of run.things.values()) {
    const [lineage, at] = [lineageOf(plan, thing.kind), new Vector3()];
    if (!thing.at || lineage.includes("Place") || lineage.includes("Gate") || !storeys.place(...thing.at, at)) continue;
    let yaw = ((90 - thing.bearing_deg) * Math.PI) / 180;
    const holder = thing.holder === null ? null : figures.spotOf(cue, thing.holder);
    if (holder) {
      yaw = figures.read(holder.id, FIELD.facing) ?? 0;
      at.set(0.35 * Math.cos(yaw - 0.7), 0.35 * Math.sin(yaw - 0.7), 0.4 * holder.height_m).add(holder.at);
    }
    if (thing.is.includes("sounding") && !(thing.is_remembered && thing.size_m[0] === 0)) {
      for (const lag of [0, 0.5]) {
        const across = 0.6 + 2.4 * ((cue.timeS + lag) % 1);
        cue.batches
          .of(ripple)
          .add(at, 0, [across, across, 1], thing.size_m[0] === 0 ? ASH : ALARM, thing.is_remembered);
      }
    }
    if (thing.size_m[0] === 0) continue;
    const isFire = lineage.includes("Fire");
    const radius_m = furniture.has(thing.id) ? 0.5 : isFire ? drawFire(cue, thing, at) : drawProp(cue, thing, at, yaw);
    cue.spots.push({ id: thing.id, at, height_m: Math.max(thing.size_m[2], 0.5), radius_m });
  }
}
