// Draws every instance of a model in one call.

import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  type Vector3,
} from "three";
import { MATERIAL } from "./material";
import { merged, type Piece, type Triple } from "./shapes";

export type Model = () => Piece[];

/** Angles are in radians, and the rest from 0 to 1. */
export interface Pose {
  stride: number;
  sitting: number;
  reach: number;
  gaze: number;
  lean: number;
  lying: number;
  complexion: number;
}

const ATTRIBUTES = { place: 4, size: 4, tint: 4, pose: 4, poise: 2 };
const FLOATS = 18;
const WHITE = new Color(1, 1, 1);

export class Batch {
  readonly mesh = new Mesh(new InstancedBufferGeometry(), MATERIAL);
  private readonly model: BufferGeometry;
  private buffer = new InstancedInterleavedBuffer(new Float32Array(0), FLOATS);
  private rows = new Float32Array(0);
  private end = 0;

  constructor(pieces: Piece[]) {
    this.model = merged(pieces);
    this.mesh.frustumCulled = false;
  }

  add(at: Vector3, yaw: number, size: Triple, tint = WHITE, isFaded = false): this {
    if (this.end === this.rows.length) this.grow();
    const { rows, end } = this;
    rows[end] = at.x;
    rows[end + 1] = at.y;
    rows[end + 2] = at.z;
    rows[end + 3] = yaw;
    rows[end + 4] = size[0];
    rows[end + 5] = size[1];
    rows[end + 6] = size[2];
    rows[end + 7] = isFaded ? 1 : 0;
    rows[end + 8] = tint.r;
    rows[end + 9] = tint.g;
    rows[end + 10] = tint.b;
    this.end += FLOATS;
    return this;
  }

  /** Of the one that was last added. */
  pose(pose: Pose): void {
    const { rows, end } = this;
    rows[end - 7] = pose.complexion;
    rows[end - 6] = pose.stride;
    rows[end - 5] = pose.sitting;
    rows[end - 4] = pose.reach;
    rows[end - 3] = pose.gaze;
    rows[end - 2] = pose.lean;
    rows[end - 1] = pose.lying;
  }

  /** Shows those that have been added since it was last called. */
  flush(): void {
    this.mesh.visible = this.end > 0;
    this.mesh.geometry.instanceCount = this.end / FLOATS;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.end);
    this.buffer.needsUpdate = true;
    this.end = 0;
  }

  // A geometry that has been drawn cannot be given a larger buffer.
  private grow(): void {
    const rows = new Float32Array(Math.max(FLOATS, 2 * this.rows.length));
    rows.set(this.rows);
    this.rows = rows;
    this.buffer = new InstancedInterleavedBuffer(rows, FLOATS).setUsage(DynamicDrawUsage);
    this.mesh.geometry.dispose();
    this.mesh.geometry = new InstancedBufferGeometry().setIndex(this.model.index);
    for (const [name, own] of Object.entries(this.model.attributes)) this.mesh.geometry.setAttribute(name, own);
    let start = 0;
    for (const [name, length] of Object.entries(ATTRIBUTES)) {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, length, start));
      start += length;
    }
  }
}

/** A batch for each model that has been asked for. */
export class Batches extends Group {
  private readonly all = new Map<Model, Batch>();

  of(model: Model): Batch {
    let batch = this.all.get(model);
    if (!batch) {
      batch = new Batch(model());
      this.all.set(model, batch);
      this.add(batch.mesh);
    }
    return batch;
  }

  flush(): void {
    for (const batch of this.all.values()) batch.flush();
  }
}
