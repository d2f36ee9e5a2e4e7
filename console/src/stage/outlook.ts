// The view cone and the route of whoever is being asked about.

import { BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { Outlook } from "../generated/protocol";
import { ACCENT } from "./colours";
import type { Cue } from "./cue";
import { disc } from "./models/marks";

const MOST_DOTS = 2000;

export class Cone extends Mesh {
  private outlook: Outlook | null = null;

  constructor() {
    const look = { color: "#ffc400", opacity: 0.26, transparent: true, depthWrite: false, side: DoubleSide };
    super(new BufferGeometry(), new MeshBasicMaterial(look));
    this.renderOrder = 1;
  }

  show({ run: { outlook }, view, storeys }: Cue): void {
    const storey = outlook?.cone[0] && storeys.at(outlook.cone[0][2]);
    this.visible = Boolean(storey?.isShown) && view.camera !== "eyes";
    if (!outlook || !storey) return;
    this.position.set(0, 0, 0.04).add(storey.offset);
    if (outlook === this.outlook) return;
    this.outlook = outlook;
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setFromPoints(outlook.cone.map((own) => new Vector3(...own)));
    this.geometry.setIndex(outlook.cone.slice(2).flatMap((_, index) => [0, index + 1, index + 2]));
  }
}

/** The dots are counted from its end, so that they stay where they are as it is walked. */
export function drawRoute({ run, view, storeys, batches, pixelsPerM }: Cue): void {
  const points = (run.outlook?.route ?? []).map((own) => new Vector3(...own)).reverse();
  const across = view.camera === "eyes" ? 0.12 : Math.max(4.5 / pixelsPerM, 0.12);
  const at = new Vector3();
  let [along, count] = [0, 0];
  for (const [index, from] of points.entries()) {
    const to = points[index + 1];
    if (!to) break;
    const length = from.distanceTo(to);
    for (; along < length && count < MOST_DOTS; along += 2.2 * across) {
      const size = count++ ? across : 2.6 * across;
      at.lerpVectors(from, to, along / length);
      if (storeys.place(at.x, at.y, at.z + 0.02, at)) batches.of(disc).add(at, 0, [size, size, 1], ACCENT);
    }
    along -= length;
  }
}
