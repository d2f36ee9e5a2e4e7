// Has everyone glide from one frame to the next, and counts their strides.

import type { Frame } from "../link/frame";

/** Nobody glides further than this, since it would take them through walls. */
const LONGEST_GLIDE_M = 4;
const LONGEST_GLIDE_MS = 300;
const RADIANS_A_METRE = 4.4;

/** Of each actor in a row of `poses`. The pace is in metres a second, and the phase is that of its stride. */
export const FIELD = { x: 0, y: 1, z: 2, facing: 3, gaze: 4, phase: 5, pace: 6 } as const;
export const FIELDS = 7;

/** The shorter way round. */
export function turnBetween(from: number, to: number): number {
  return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

export class Motion {
  frame: Frame | null = null;
  /** In the order of the frame's `ids`. */
  poses = new Float32Array(0);
  timeS = 0;
  private from = new Float32Array(0);
  private to = new Float32Array(0);
  private fromS = 0;
  private startMs = 0;
  private glideMs = 100;

  aim(frame: Frame, nowMs: number): void {
    const last = this.frame?.epoch === frame.epoch ? this.frame : null;
    const spanS = last ? frame.timeS - last.timeS : 0;
    const [from, to] = [new Float32Array(FIELDS * frame.count), new Float32Array(FIELDS * frame.count)];
    for (let index = 0, known = 0; index < frame.count; index++) {
      const [row, id] = [FIELDS * index, frame.ids[index] as number];
      for (let axis = 0; axis < 3; axis++) to[row + axis] = frame.positions[3 * index + axis] as number;
      to[row + FIELD.facing] = frame.facings[index] as number;
      to[row + FIELD.gaze] = frame.gazes[index] as number;
      while (last && known < last.count && (last.ids[known] as number) < id) known++;
      const isGliding = last?.ids[known] === id && this.carry(FIELDS * known, to, row, spanS);
      for (let field = 0; field < FIELDS; field++) {
        from[row + field] = (isGliding ? this.poses[FIELDS * known + field] : to[row + field]) as number;
      }
    }
    // A little longer than the frames are apart, so that one that is late does not make everyone stop.
    if (spanS > 0) this.glideMs += 0.3 * (Math.min(1.15 * (nowMs - this.startMs), LONGEST_GLIDE_MS) - this.glideMs);
    this.fromS = last ? this.timeS : frame.timeS;
    [this.frame, this.from, this.to, this.poses, this.startMs] = [frame, from, to, from.slice(), nowMs];
  }

  /** Makes a row of `to` go on from the row `old` of the last frame, unless that is too far away. */
  private carry(old: number, to: Float32Array, row: number, spanS: number): boolean {
    const was = (field: number) => this.to[old + field] as number;
    const [dx, dy] = [(to[row] as number) - was(FIELD.x), (to[row + 1] as number) - was(FIELD.y)];
    const metres = Math.sqrt(dx * dx + dy * dy);
    for (let field: number = FIELD.facing; field <= FIELD.gaze; field++) {
      to[row + field] = was(field) + turnBetween(was(field), to[row + field] as number);
    }
    to[row + FIELD.phase] = was(FIELD.phase) + RADIANS_A_METRE * metres;
    to[row + FIELD.pace] = spanS > 0 ? metres / spanS : was(FIELD.pace);
    return metres < LONGEST_GLIDE_M;
  }

  /** Returns whether they have further to go. */
  advance(nowMs: number): boolean {
    const { from, to, poses } = this;
    const share = Math.min(Math.max((nowMs - this.startMs) / this.glideMs, 0), 1);
    for (let at = 0; at < poses.length; at++) {
      poses[at] = (from[at] as number) + share * ((to[at] as number) - (from[at] as number));
    }
    this.timeS = this.fromS + share * ((this.frame?.timeS ?? 0) - this.fromS);
    return share < 1;
  }
}
