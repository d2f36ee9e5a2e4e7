// Finds what is under the pointer, and rings what is chosen or can be.

import { Color, Raycaster, Vector2, Vector3 } from "three";
import { ACCENT } from "./colours";
import type { Cue, Spot } from "./cue";
import type { Figures } from "./figures";
import type { Floors } from "./floors";
import { halo } from "./models/marks";
import type { Rig } from "./rig";
import { isInSight } from "./sight";
import { PLAN_SMOKE_M } from "./smoke";

/** Anything can be hit within this many pixels of its middle. */
const REACH = 11;
const MOST_RINGS = 400;
const PICKABLE = new Color("#e39b00");

export function fits({ view }: Cue, id: number): boolean {
  return view.picking?.fits.has(id) ?? true;
}

/** People come before things. */
export function spotAt(cue: Cue, rig: Rig, figures: Figures, point: Vector2): number | undefined {
  const isEyes = cue.view.camera === "eyes";
  const nearest = (spots: Spot[]) => {
    let [best, least]: [number | undefined, number] = [undefined, 1];
    for (const { id, at, height_m, radius_m } of spots) {
      const [middle, top] = [rig.onScreen(at, height_m / 2), rig.onScreen(at, height_m)];
      if (!middle || !fits(cue, id)) continue;
      const reach = Math.max(REACH, isEyes ? 0 : radius_m * cue.pixelsPerM, top?.distanceTo(middle) ?? 0);
      const miss = middle.distanceTo(point) / reach;
      if (miss < least && !(isEyes && (id === cue.view.followed || !isInSight(cue, rig.camera.position, at)))) {
        [best, least] = [id, miss];
      }
    }
    return best;
  };
  return nearest([...cue.run.cast.keys()].flatMap((id) => figures.spotOf(cue, id) ?? [])) ?? nearest(cue.spots);
}

export function placeAt(cue: Cue, rig: Rig, floors: Floors, { x, y }: Vector2): number | undefined {
  const ray = new Raycaster();
  ray.setFromCamera(new Vector2((2 * x) / rig.size.x - 1, 1 - (2 * y) / rig.size.y), rig.camera);
  return floors.under(ray).find((id) => fits(cue, id));
}

export function drawRings(cue: Cue, figures: Figures): void {
  const { selected, picking, camera, followed } = cue.view;
  const things = new Map(cue.spots.map((own) => [own.id, own]));
  const ring = (id: number, colour: Color) => {
    const spot = camera === "eyes" && id === followed ? null : (things.get(id) ?? figures.spotOf(cue, id));
    const across = spot ? Math.max(2.9 * spot.radius_m, camera === "eyes" ? 0 : 22 / cue.pixelsPerM) : 0;
    const lift = new Vector3(0, 0, camera === "plan" ? PLAN_SMOKE_M : 0);
    if (spot) cue.batches.of(halo).add(lift.add(spot.at), 0, [across, across, 1], colour);
  };
  if (picking && picking.fits.size <= MOST_RINGS) for (const id of picking.fits) ring(id, PICKABLE);
  if (selected !== null) ring(selected, ACCENT);
}
