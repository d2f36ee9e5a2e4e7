// Where each level is drawn. Shown together they lie side by side, so that none hides another.

import { Box2, Box3, Vector2, Vector3 } from "three";
import type { Level, Plan } from "../generated/protocol";
import type { Frame } from "../link/frame";
import type { View } from "./view";

export interface Storey {
  z: number;
  caption: string;
  /** All of it that has been known, so that nothing shifts when the viewpoint knows less. */
  extent: Box2;
  /** From where it is to where it is drawn. */
  offset: Vector3;
  isShown: boolean;
}

/** Between levels, as a share of the longest side of one. */
const GAP = 0.08;

/** The index of the level that a height is nearest to. */
function nearest(levels: { z: number }[], z: number): number {
  let index = 0;
  for (let above = levels[1]; above && z >= (above.z + (levels[index]?.z ?? 0)) / 2; above = levels[index + 1]) index++;
  return index;
}

export function headcounts(levels: Level[], { count, positions }: Frame): number[] {
  const counts = levels.map(() => 0);
  for (let index = 0; index < count; index++) {
    const level = nearest(levels, positions[3 * index + 2] as number);
    counts[level] = (counts[level] ?? 0) + 1;
  }
  return counts;
}

export class Storeys {
  all: Storey[] = [];
  /** Of what is drawn. */
  readonly box = new Box3();
  private whole = new Box3();
  private key = "";

  /** Returns whether it is the plan of another scenario. */
  learn(plan: Plan): boolean {
    const key = JSON.stringify([plan.name, plan.levels, plan.bounds]);
    const isNew = key !== this.key;
    if (isNew) {
      this.key = key;
      this.whole = new Box3(new Vector3(...plan.bounds[0]), new Vector3(...plan.bounds[1]));
      this.all = (plan.levels.length ? plan.levels : [{ number: 0, z: 0 }]).map(({ number, z }) => ({
        z,
        caption: `Level ${number}`,
        extent: new Box2(),
        offset: new Vector3(),
        isShown: true,
      }));
    }
    for (const area of plan.areas) {
      for (const z of area.zs) {
        for (const corner of area.rings[0] ?? []) this.at(z).extent.expandByPoint(new Vector2(...corner));
      }
    }
    for (const [x, y, z] of plan.relief.flat()) this.at(z).extent.expandByPoint(new Vector2(x, y));
    return isNew;
  }

  indexAt(z: number): number {
    return nearest(this.all, z);
  }

  at(z: number): Storey {
    return this.all[this.indexAt(z)] as Storey;
  }

  /** Sets `out` to where that point is drawn, and returns whether it is. */
  place(x: number, y: number, z: number, out: Vector3): boolean {
    const { offset, isShown } = this.at(z);
    out.set(x + offset.x, y + offset.y, z + offset.z);
    return isShown;
  }

  arrange({ camera, level }: View, aspect: number): void {
    const isStacked = camera === "eyes" || this.all.length === 1;
    const chosen = level === "all" ? undefined : this.all[level];
    for (const own of this.all) {
      own.isShown = isStacked || (chosen ? own === chosen : !own.extent.isEmpty());
      own.offset.set(0, 0, isStacked ? 0 : -own.z);
    }
    const shown = this.all.filter((own) => own.isShown && !own.extent.isEmpty());
    if (!isStacked && shown.length > 1) tile(shown, aspect);
    this.box.makeEmpty();
    for (const { extent, offset } of shown) {
      for (const { x, y } of [extent.min, extent.max])
        this.box.expandByPoint(new Vector3(x + offset.x, y + offset.y, 0));
    }
    if (isStacked || this.box.isEmpty()) this.box.union(this.whole);
  }
}

/** In the grid that shows them largest, the lowest at the bottom left. Those in a column stay in line. */
function tile(storeys: Storey[], aspect: number): void {
  const joined = (some: Storey[]) => some.reduce((all, own) => all.union(own.extent), new Box2());
  const gap = GAP * Math.max(...joined(storeys).getSize(new Vector2()));
  const lay = (columns: number) => {
    const line = (count: number, axis: "x" | "y", lineOf: (index: number) => number) => {
      let end = 0;
      for (let number = 0; number < count; number++) {
        const members = storeys.filter((_, index) => lineOf(index) === number);
        const { min, max } = joined(members);
        for (const own of members) own.offset[axis] = end - min[axis];
        end += max[axis] - min[axis] + gap;
      }
      return end;
    };
    const width = line(columns, "x", (index) => index % columns);
    const height = line(Math.ceil(storeys.length / columns), "y", (index) => Math.floor(index / columns));
    return Math.max(width / aspect, height);
  };
  const spans = storeys.map((_, index) => lay(index + 1));
  lay(spans.indexOf(Math.min(...spans)) + 1);
}
