// Reads the binary message that holds everyone's pose. docs/protocol.md gives its layout.

import { HEADER_BYTES, POSE_BYTES } from "../generated/protocol";

/** Each array has an entry for each actor who is shown, in order of id. */
export interface Frame {
  timeS: number;
  /** It changes whenever time has jumped or the viewpoint has changed, so that nothing glides across the jump. */
  epoch: number;
  count: number;
  ids: Uint32Array;
  /** `x`, `y` and `z` of each in turn. */
  positions: Float32Array;
  /** In radians, anticlockwise from `x`. */
  facings: Float32Array;
  gazes: Float32Array;
  /** The status in the lowest two bits, and the bits of `STATE`. */
  states: Uint8Array;
  /** The index in `FACES` in the low four bits, and that in `POSTURES` in the high. */
  moods: Uint8Array;
}

/** The bits of a state that hold the status, and what they are for one who is down. */
export const STATUS = { bits: 3, incapacitated: 3 } as const;

const RADIANS_A_UNIT = Math.PI / 128;

export function readFrame(buffer: ArrayBuffer): Frame {
  const view = new DataView(buffer);
  const count = view.getUint32(12, true);
  const frame: Frame = {
    timeS: view.getFloat64(0, true),
    epoch: view.getUint32(8, true),
    count,
    ids: new Uint32Array(count),
    positions: new Float32Array(3 * count),
    facings: new Float32Array(count),
    gazes: new Float32Array(count),
    states: new Uint8Array(count),
    moods: new Uint8Array(count),
  };
  for (let axis = 0; axis < 3; axis++) {
    const low = view.getFloat32(16 + 4 * axis, true);
    const unit = view.getFloat32(28 + 4 * axis, true);
    for (let index = 0, at = HEADER_BYTES + 4 + 2 * axis; index < count; index++, at += POSE_BYTES) {
      frame.positions[3 * index + axis] = low + unit * view.getUint16(at, true);
    }
  }
  for (let index = 0, at = HEADER_BYTES; index < count; index++, at += POSE_BYTES) {
    frame.ids[index] = view.getUint32(at, true);
    frame.facings[index] = RADIANS_A_UNIT * view.getUint8(at + 10);
    frame.gazes[index] = RADIANS_A_UNIT * view.getUint8(at + 11);
    frame.states[index] = view.getUint8(at + 12);
    frame.moods[index] = view.getUint8(at + 13);
  }
  return frame;
}

/** It is -1 for one who is not in the frame. */
export function indexOf(frame: Frame | null, id: number): number {
  if (!frame) return -1;
  let [low, high] = [0, frame.count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((frame.ids[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return frame.ids[low] === id ? low : -1;
}
