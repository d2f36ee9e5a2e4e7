// Draws the actors.

import { type Camera, Color, Frustum, Matrix4, Sphere, Vector3 } from "three";
import { type Figure, STATE } from "../generated/protocol";
import { indexOf, STATUS } from "../link/frame";
import type { Model, Pose } from "./batch";
import { colourOfKind } from "./colours";
import { byKind, type Cue, enlargement, lotOf, type Spot } from "./cue";
import { bed, COSTUMES, CRAFT, car, pawn, token, wheelchair } from "./models/bodies";
import { FIELD, FIELDS, Motion, turnBetween } from "./motion";
import type { Triple } from "./shapes";
import { PLAN_SMOKE_M } from "./smoke";

interface Look {
  figure: Figure;
  colour: Color;
  /** What it is, or rides in. */
  carriage: Model | undefined;
  /** Of a person. */
  costume: Model | undefined;
}

const USUAL_HEIGHT_M = 1.8;
const USUAL_WIDTH_M = 0.45;
const MATTRESS_M = 0.6;
/** By the index in `POSTURES`. */
const LEANS = [0, 0.22, -0.04, 0.55];
const COWERING = 3;
/** With more people than this, and fewer pixels than that to each, they are pawns. */
const CROWD = 300;
const PAWN_PIXELS = 9;
/** Through someone's eyes in such a crowd, so are those who are further off than this. */
const PAWN_M = 15;

function lookOf({ plan, run }: Cue, figure: Figure): Look {
  const craft = byKind(plan, figure.kind, CRAFT) ?? (figure.mobility === "vehicle" ? car : undefined);
  return {
    figure,
    colour: new Color(colourOfKind(plan, run.members, figure.kind)),
    carriage: craft ?? { wheelchair, bed, walking: undefined, vehicle: undefined }[figure.mobility],
    costume: craft ? undefined : (byKind(plan, figure.kind, COSTUMES) ?? COSTUMES.Actor),
  };
}

/** Whether any part of a person who stands at a point may be in the picture. */
function viewOf({ projectionMatrix, matrixWorldInverse }: Camera): (at: Vector3) => boolean {
  const frustum = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
  );
  const sphere = new Sphere();
  return (at) => frustum.intersectsSphere(sphere.set(at, 3));
}

export class Figures {
  readonly motion = new Motion();
  private members: Cue["run"]["members"] | null = null;
  private looks = new Map<number, Look>();
  private growth = 1;

  /** Returns whether they have further to go. */
  move(run: Cue["run"], nowMs: number): boolean {
    if (run.frame && run.frame !== this.motion.frame) this.motion.aim(run.frame, nowMs);
    return this.motion.advance(nowMs);
  }

  /** A field of an actor's pose, if it is in the frame. */
  read(id: number, field: number): number | undefined {
    return this.motion.poses[FIELDS * indexOf(this.motion.frame, id) + field];
  }

  /** Null for one that is not drawn. */
  spotOf({ storeys, run }: Cue, id: number): Spot | null {
    const [figure, row, at] = [run.cast.get(id), FIELDS * indexOf(this.motion.frame, id), new Vector3()];
    if (!figure || row < 0) return null;
    at.fromArray(this.motion.poses, row);
    if (!storeys.place(at.x, at.y, at.z, at)) return null;
    const [across, along, height_m] = figure.size_m;
    return { id, at, height_m, radius_m: Math.max(across, along, 0.68 * this.growth) / 2 };
  }

  draw(cue: Cue, camera: Camera): void {
    const { frame, poses } = this.motion;
    const { run, view, storeys, batches } = cue;
    if (!frame) return;
    if (run.members !== this.members) {
      this.members = run.members;
      this.looks.clear();
    }
    const isFromAbove = view.camera === "plan";
    const isCrowd = frame.count > CROWD && view.camera !== "eyes" && USUAL_WIDTH_M * cue.pixelsPerM < PAWN_PIXELS;
    const growth = isCrowd ? enlargement(cue, USUAL_WIDTH_M, 3, 8) : enlargement(cue, USUAL_WIDTH_M, 10, 1.5);
    this.growth = growth;
    const isInView = frame.count > CROWD && !isCrowd ? viewOf(camera) : () => true;
    const isInCrowd = frame.count > CROWD && view.camera === "eyes";
    const [pawns, tokens, at, raised] = [batches.of(pawn), batches.of(token), new Vector3(), new Vector3()];
    const pose: Pose = { stride: 0, sitting: 0, reach: 0, gaze: 0, lean: 0, lying: 0, complexion: 0 };
    const size: Triple = [1, 1, 1];
    const sized = (x: number, y: number, z: number) => {
      size[0] = x;
      size[1] = y;
      size[2] = z;
      return size;
    };

    for (let index = 0, row = 0; index < frame.count; index++, row += FIELDS) {
      const id = frame.ids[index] as number;
      const look = this.lookAt(cue, id);
      if (!look || (view.camera === "eyes" && id === view.followed)) continue;
      if (!storeys.place(poses[row] as number, poses[row + 1] as number, poses[row + 2] as number, at)) continue;
      const { figure, colour, carriage, costume } = look;
      const state = frame.states[index] as number;
      const facing = poses[row + FIELD.facing] as number;
      const isFaded = (state & STATE.remembered) !== 0;

      if (carriage) {
        const [across, along, up] = figure.size_m;
        const larger = costume ? 1 : enlargement(cue, along, 14, 2.5);
        const high = costume ? 1 : carriage === car ? up : across;
        batches.of(carriage).add(at, facing, sized(along * larger, across * larger, high * larger), colour, isFaded);
      }
      if (!costume || !isInView(at)) continue;
      if (isCrowd || (isInCrowd && at.distanceTo(camera.position) > PAWN_M)) {
        pawns.add(at, facing, sized(growth, growth, 1), colour, isFaded);
        continue;
      }
      this.strike(pose, index, figure);
      if (isFromAbove && !pose.lying)
        tokens.add(raised.copy(at).setZ(at.z + PLAN_SMOKE_M), facing, sized(growth, growth, 1), colour, isFaded);
      if (figure.mobility === "bed") at.z += MATTRESS_M;
      const tall = carriage ? 1 : figure.size_m[2] / USUAL_HEIGHT_M;
      const wide = isFromAbove && !pose.lying ? growth : Math.sqrt(tall);
      batches
        .of(costume)
        .add(at, facing, sized(wide, wide, tall), colour, isFaded)
        .pose(pose);
    }
  }

  private lookAt(cue: Cue, id: number): Look | undefined {
    const [figure, look] = [cue.run.cast.get(id), this.looks.get(id)];
    if (!figure || look?.figure === figure) return figure && look;
    return this.looks.set(id, lookOf(cue, figure)).get(id);
  }

  private strike(pose: Pose, index: number, { id, mobility }: Figure): void {
    const { frame, poses, timeS } = this.motion;
    const [state, posture, row] = [frame?.states[index] ?? 0, (frame?.moods[index] ?? 0) >> 4, FIELDS * index];
    const isDown = (state & STATUS.bits) === STATUS.incapacitated;
    const isLying = mobility === "bed" || (isDown && mobility === "walking");
    const isSitting = !isLying && (mobility === "wheelchair" || (state & (STATE.seated | STATE.pushed)) !== 0);
    const pace = isLying || isSitting ? 0 : Math.min(poses[row + FIELD.pace] as number, 2);
    const gaze = turnBetween(poses[row + FIELD.facing] as number, poses[row + FIELD.gaze] as number);
    pose.lying = isLying ? 1 : 0;
    pose.sitting = isSitting ? 1 : 0;
    pose.stride = 0.36 * Math.sqrt(pace) * Math.sin((poses[row + FIELD.phase] as number) + id);
    pose.gaze = isLying ? 0 : Math.min(Math.max(gaze, -1.3), 1.3);
    pose.lean = isLying ? 0 : isDown ? 0.7 : (LEANS[posture] ?? 0) + (state & STATE.pushing ? 0.2 : 0.04 * pace);
    pose.complexion = lotOf(id);
    if (isLying) pose.reach = 0;
    else if (state & STATE.pushing) pose.reach = 1.1;
    else if (state & STATE.busy) pose.reach = 1.1 + 0.25 * Math.sin(6 * timeS + id);
    else pose.reach = posture === COWERING ? 2.4 : isSitting ? 0.5 : 0;
  }
}
