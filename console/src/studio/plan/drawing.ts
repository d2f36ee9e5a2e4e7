// The plan as it now reads, with the level in sight and what is known about it: all that the editor's parts work from.

import { createContext, use, useMemo } from "react";
import type { Survey } from "../../generated/editing";
import { useAnswer } from "../answers";
import { useCatalogue } from "../catalogue";
import { useProblems } from "../checking";
import { edit, textOf, useFileOf, useText } from "../documents";
import { useFloors } from "./floors";
import { type Box, boxOf, lowest } from "./model/geometry";
import type { Change } from "./model/json";
import { type Kinds, kindsOf } from "./model/kinds";
import type { Plan } from "./model/reading";
import { type Floor, overFloors } from "./model/relief";
import { hasRooms, levelsOf, type Piece, type Storey, storeyOf } from "./model/storey";
import { type Person, peopleOf } from "./people";
import { type LaidPicture, usePicture } from "./underlay";
import { useView } from "./view";
import { type Warning, warningsOf } from "./warnings";

export interface Drawing {
  file: string;
  castFile: string;
  plan: Plan;
  kinds: Kinds;
  /** Rising, with the one in sight even if it is empty. */
  levels: number[];
  storey: Storey;
  /** Of a 3D level. A flat plan has none. */
  floors: Floor[];
  below: Storey | null;
  picture: LaidPicture | null;
  /** On every level. */
  people: Person[];
  survey: Survey | null;
  warnings: Warning[];
}

export const DrawingContext = createContext<Drawing | null>(null);

export function useDrawing(): Drawing {
  return use(DrawingContext) as Drawing;
}

export function useDrawingOf(file: string, read: Plan): Drawing {
  const [catalogue, problems, survey] = [useCatalogue(), useProblems(), useAnswer({ type: "survey" })];
  const floors = useFloors(survey);
  const plan = useMemo(() => overFloors(read, floors), [read, floors]);
  const castFile = useFileOf("cast");
  const cast = useText(castFile);
  const chosen = useView((view) => view.level);
  // The catalogue is answered afresh after every edit, and its kinds seldom change.
  const kindsText = useMemo(() => JSON.stringify(catalogue?.kinds ?? []), [catalogue]);
  const kinds = useMemo(() => kindsOf(JSON.parse(kindsText)), [kindsText]);
  const storeys = useMemo(() => {
    const drawn = floors.length > 0 ? floors.map((own) => own.level) : levelsOf(plan);
    const level = chosen ?? lowest(drawn, Math.abs) ?? 0;
    const under = drawn.findLast((own) => own < level);
    return {
      levels: [...new Set([...drawn, level])].sort((a, b) => a - b),
      storey: storeyOf(plan, kinds, level),
      below: under === undefined ? null : storeyOf(plan, kinds, under),
    };
  }, [plan, floors, kinds, chosen]);
  const picture = usePicture(plan.underlays.find((own) => own.level === storeys.storey.level));
  const people = useMemo(() => peopleOf(cast, survey, floors), [cast, survey, floors]);
  const warnings = useMemo(() => warningsOf(file, plan, problems, survey), [file, plan, problems, survey]);
  return useMemo(
    () => ({ file, castFile, plan, kinds, ...storeys, floors, picture, people, survey, warnings }),
    [file, castFile, plan, kinds, storeys, floors, picture, people, survey, warnings],
  );
}

/** Nothing is done if the text is no longer that which the changes were worked out from. */
export function change({ file, plan }: Drawing, label: string, changes: Change[], mergeKey?: string): void {
  if (textOf(file) !== plan.text) return;
  edit(
    label,
    changes.map((own) => ({ ...own, file })),
    mergeKey,
  );
}

export function selectedIn({ storey }: Drawing, selection = useView.getState().selection): Piece[] {
  const indices = new Set(selection);
  return storey.pieces.filter((own) => indices.has(own.index));
}

export function storeyAt({ plan, kinds, storey }: Drawing, level: number): Storey {
  return level === storey.level ? storey : storeyOf(plan, kinds, level);
}

/** The next level up that is still to be drawn: one that only stairs lead to, or else a new one. */
export function levelToAdd(drawing: Drawing): number {
  const { levels, storey } = drawing;
  const beyond = levels.filter((own) => own > storey.level);
  return beyond.find((own) => !hasRooms(storeyAt(drawing, own))) ?? (beyond.at(-1) ?? storey.level) + 1;
}

export function boxOfAll(all: { box: Box }[]): Box | null {
  return boxOf(all.flatMap(({ box }) => [box.min, box.max]));
}

/** Of all that there is to see on this level. */
export function extent({ storey, below, floors, picture }: Drawing): Box | null {
  return boxOfAll([...storey.pieces, ...floors, ...(below?.pieces ?? []), ...(picture ? [picture] : [])]);
}
