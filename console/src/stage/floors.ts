// The floor of each place, coloured by its kind, its light and whether it is in sight, with its smoke over it.

import { Color, type Group, Mesh, MeshBasicMaterial, type Raycaster, ShapeGeometry } from "three";
import type { Area, Plan, Thing } from "../generated/protocol";
import { ACCENT } from "./colours";
import { byKind, type Cue, lotOf } from "./cue";
import { GROUNDS, shapeOf } from "./scenery";
import { Smoke } from "./smoke";
import type { Storeys } from "./storeys";

const ROOMS: Record<string, string> = {
  Corridor: "#fafafa",
  Hall: "#f8f6f0",
  Lobby: "#f8f6f0",
  Stairs: "#cfd6de",
  Bedroom: "#e3eef8",
  Ward: "#e3eef8",
  Surgery: "#e0f1ee",
  TreatmentRoom: "#e0f1ee",
  NursesStation: "#e9e5f6",
  Office: "#e9e5f6",
  DayRoom: "#faf0dc",
  Lounge: "#faf0dc",
  Lift: "#cfd6de",
  Refuge: "#22a861",
};
const USUAL_ROOM = "#f5f1e8";
const ZONES = ["#7c9bc4", "#5aa7d6", "#a58bc4", "#5fb0a5"];
const [NIGHT, UNSEEN, PICKABLE] = [new Color("#44567d"), new Color("#c4cad2"), new Color("#ffd75e")];

interface Floor {
  area: Area;
  mesh: Mesh<ShapeGeometry, MeshBasicMaterial>;
  smoke: Smoke | null;
  z: number;
}

function colourOf(plan: Plan, area: Area, { kind, name }: Thing): string {
  const usual = area.shape === "zone" ? ZONES[Math.floor(lotOf(area.id) * ZONES.length)] : undefined;
  return byKind(plan, kind, ROOMS) ?? GROUNDS.find(([words]) => words.test(name))?.[1] ?? usual ?? USUAL_ROOM;
}

export class Floors {
  private readonly all: Floor[] = [];
  private painted: unknown[] = [];

  constructor(plan: Plan, storeys: Storeys, groups: Group[]) {
    for (const area of plan.areas) {
      for (const z of area.zs) {
        const isZone = area.shape === "zone";
        // Steps lead down from its upper level.
        const sunk = area.shape === "stairs" ? z - (area.zs[0] ?? z) : 0;
        const material = new MeshBasicMaterial({
          transparent: isZone,
          opacity: isZone ? 0.2 : 1,
          depthWrite: !isZone,
        });
        const mesh = new Mesh(new ShapeGeometry(shapeOf(area.rings)), material);
        mesh.position.z = z - sunk + (isZone ? 0.02 : 0);
        groups[storeys.indexAt(z)]?.add(mesh);
        this.all.push({ area, mesh, smoke: null, z });
      }
    }
  }

  draw(cue: Cue): void {
    const { run, plan, view } = cue;
    const inputs = [run.things, view.selected, view.picking];
    const isStale = inputs.some((own, index) => own !== this.painted[index]);
    this.painted = inputs;
    for (const floor of this.all) {
      const { area, mesh, z } = floor;
      const thing = run.things.get(area.id);
      if (thing?.smoke && !floor.smoke) {
        floor.smoke = new Smoke(area, z);
        mesh.parent?.add(floor.smoke);
      }
      floor.smoke?.show(cue, thing);
      if (!thing || !isStale) continue;
      const colour = mesh.material.color.set(colourOf(plan, area, thing)).lerp(NIGHT, 0.6 * (1 - thing.light));
      if (view.camera === "eyes") colour.multiplyScalar(0.8);
      if (thing.is_remembered && area.shape !== "zone") colour.lerp(UNSEEN, 0.65);
      if (view.picking?.fits.has(area.id)) colour.lerp(PICKABLE, 0.3);
      if (view.selected === area.id) colour.lerp(ACCENT, 0.22);
    }
  }

  /** The ids of the places that a ray meets, the nearest first. */
  under(ray: Raycaster): number[] {
    const hits = this.all.flatMap(({ area, mesh }) =>
      mesh.parent?.visible ? ray.intersectObject(mesh).map(({ distance }) => ({ id: area.id, distance })) : [],
    );
    return hits.sort((a, b) => a.distance - b.distance).map((own) => own.id);
  }
}
