// Chooses what is named on the stage, and who is shown speaking.

import { Box2, Vector2, Vector3 } from "three";
import { FACES, STATE } from "../generated/protocol";
import { indexOf, STATUS } from "../link/frame";
import { capitalised } from "../wording";
import { lineageOf } from "./colours";
import type { Cue, Spot } from "./cue";
import type { Figures } from "./figures";
import type { Label } from "./labels";
import type { Rig } from "./rig";
import { boxOf } from "./scenery";
import { isInSight } from "./sight";

/** With more than this in the picture, names would hide the people. */
const MOST_NAMES = 70;
const MOST_BUBBLES = 8;
const MOST_PLACES = 150;

function nameOf({ run }: Cue, id: number): string {
  const name = capitalised((run.cast.get(id) ?? run.things.get(id))?.name ?? "");
  const index = indexOf(run.frame, id);
  if (((run.frame?.states[index] ?? 0) & STATUS.bits) === STATUS.incapacitated) return `${name} · incapacitated`;
  if (FACES[(run.frame?.moods[index] ?? 0) & 15] === "frightened") return `${name} · frightened`;
  return run.things.get(id)?.is.includes("locked") ? `${name} · locked` : name;
}

function places({ plan, run, storeys, view, pixelsPerM }: Cue, rig: Rig): Label[] {
  const labels: Label[] = [];
  for (const { id, rings, zs, label_at, shape } of plan.areas) {
    const [thing, spot] = [run.things.get(id), new Vector3()];
    if (!thing || !label_at) continue;
    const box = boxOf(rings);
    const widest = (box.max.x - box.min.x) * pixelsPerM + 6;
    // People gather in the middle of a room, so its name goes by its wall if it is a plain rectangle.
    const isPlain = rings.length === 1 && (rings[0] ?? []).every(([x, y]) => isCorner(box, x, y));
    const inset = Math.min(16 / pixelsPerM, (box.max.y - box.min.y) / 2);
    const y = shape === "zone" ? box.min.y + inset : box.max.y - (view.camera === "plan" ? inset : 1.6 * inset);
    const middle = isPlain
      ? ([(box.min.x + box.max.x) / 2, y] as const)
      : ([label_at[0], label_at[1] - (shape === "zone" ? inset : 0)] as const);
    for (const z of widest > 24 ? zs : []) {
      const at = storeys.place(middle[0], middle[1], z, spot) && rig.onScreen(spot);
      const className = `stage-place ${shape === "zone" ? "is-zone" : ""} ${thing.smoke > 0.7 || thing.light < 0.3 ? "is-dark" : ""}`;
      if (at)
        labels.push({ key: `place ${id} ${z}`, text: capitalised(thing.name), className, at, widest, isLoose: true });
    }
  }
  return labels.length > MOST_PLACES ? [] : labels;
}

function solids({ plan, storeys, pixelsPerM }: Cue, rig: Rig): Label[] {
  const named = plan.solids.flatMap(({ name, rings, z }, index): Label[] => {
    if (!name) return [];
    const [box, spot] = [boxOf(rings), new Vector3()];
    const [{ x, y }, widest] = [box.getCenter(new Vector2()), (box.max.x - box.min.x + 1) * pixelsPerM];
    const at = widest > 50 && storeys.place(x, y, z, spot) && rig.onScreen(spot, 1);
    return at ? [{ key: `solid ${index}`, text: capitalised(name), className: "stage-place", at, widest }] : [];
  });
  return named.length > MOST_NAMES ? [] : named;
}

function isCorner({ min, max }: Box2, x: number, y: number): boolean {
  return (x === min.x || x === max.x) && (y === min.y || y === max.y);
}

function levels({ storeys, view }: Cue, rig: Rig): Label[] {
  return storeys.all.flatMap(({ extent, offset, isShown, caption }) => {
    const top = new Vector3((extent.min.x + extent.max.x) / 2 + offset.x, extent.max.y + offset.y, 1.2);
    const at = storeys.all.length > 1 && view.level === "all" && isShown && rig.onScreen(top);
    return at ? [{ key: caption, text: caption, className: "stage-level", at, lift: 5, matters: true }] : [];
  });
}

/** The ids of those in the picture, unless they are too many to name. */
function nameable(cue: Cue, rig: Rig, figures: Figures): number[] {
  const ids: number[] = [];
  const { frame, poses } = figures.motion;
  const at = new Vector3();
  for (let index = 0; frame && index < frame.count; index++) {
    at.fromArray(poses, (index * poses.length) / frame.count);
    if (!cue.storeys.place(at.x, at.y, at.z, at)) continue;
    const { x, y, z } = at.project(rig.camera);
    if (Math.abs(x) < 1 && Math.abs(y) < 1.3 && Math.abs(z) < 1) ids.push(frame.ids[index] as number);
    if (ids.length > MOST_NAMES) return [];
  }
  return ids;
}

export function captions(
  cue: Cue,
  rig: Rig,
  figures: Figures,
  hovered: number | null,
): { labels: Label[]; faces: Box2[] } {
  const { run, view, plan } = cue;
  const isEyes = view.camera === "eyes";
  const chosen = new Set([view.selected, hovered].filter((own) => own !== null));
  const isLocked = ({ id }: Spot) => run.things.get(id)?.is.includes("locked") ?? false;
  const over = (spot: Spot | null | undefined, key: string, text: string, className: string, more = 0): Label[] => {
    const at = spot && rig.onScreen(spot.at, spot.height_m);
    if (!spot || !at || (isEyes && (spot.id === view.followed || !isInSight(cue, rig.camera.position, spot.at))))
      return [];
    const lift = more + 3 + (view.camera === "plan" ? spot.radius_m * cue.pixelsPerM : 2);
    return [
      {
        key: `${key} ${spot.id}`,
        id: spot.id,
        text,
        className,
        at,
        lift,
        matters: more > 0 || chosen.has(spot.id) || isLocked(spot),
      },
    ];
  };
  const spotOf = (id: number) => figures.spotOf(cue, id) ?? cue.spots.find((own) => own.id === id);
  const name = (id: number) => {
    const isRemembered = ((run.frame?.states[indexOf(run.frame, id)] ?? 0) & STATE.remembered) !== 0;
    const tone =
      id === view.selected ? "is-selected" : id === hovered ? "is-hovered" : isRemembered ? "is-remembered" : "";
    return over(spotOf(id), "name", nameOf(cue, id), `stage-name ${tone}`);
  };
  const isA =
    (kind: string) =>
    ({ id }: Spot) =>
      lineageOf(plan, run.things.get(id)?.kind ?? "").includes(kind);
  const idsOf = (test: (spot: Spot) => boolean) => cue.spots.filter(test).map((own) => own.id);
  const people = view.showsNames ? nameable(cue, rig, figures) : [];
  const others = view.showsNames
    ? [...new Set([...idsOf(isLocked), ...people, ...idsOf(isA("Exit")), ...idsOf(isA("Item"))])]
    : [];
  const faces = (isEyes ? [] : people).flatMap((id) => {
    const spot = figures.spotOf(cue, id);
    const at = spot && rig.onScreen(spot.at, 0.8 * spot.height_m);
    return at ? [new Box2(at, at.clone()).expandByScalar(3)] : [];
  });
  const bubbles = run.speech.flatMap(({ actor, text }) => over(spotOf(actor), "speech", text, "stage-speech", 22));
  const labels = [
    ...[...chosen].flatMap(name),
    ...[...new Map(bubbles.map((own) => [own.key, own])).values()].slice(0, MOST_BUBBLES),
    ...(isEyes ? [] : levels(cue, rig)),
    ...others
      .filter((own) => !chosen.has(own))
      .slice(0, 2 * MOST_NAMES)
      .flatMap(name),
    ...(isEyes ? [] : [...places(cue, rig), ...solids(cue, rig)]),
  ];
  return { labels, faces };
}
