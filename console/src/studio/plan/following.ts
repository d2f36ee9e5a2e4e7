// Keeps the selection and the camera in step with the text, and with what other editors ask to be shown.

import { useEffect, useLayoutEffect } from "react";
import { revealText, useStudio } from "../navigation";
import { bringIntoSight, fit, useCamera } from "./camera";
import { type Drawing, extent } from "./drawing";
import { boxOf } from "./model/geometry";
import { endOf } from "./model/json";
import type { Feature, Plan } from "./model/reading";
import { goToLevel, select, takeTool, useView } from "./view";

/** They outlast a visit to another editor. */
const known = { plan: null as Plan | null, selection: [] as number[], isFitted: false, hasFloors: false };

const sourceOf = ({ text }: Plan, feature?: Feature) => feature && text.slice(feature.node.offset, endOf(feature.node));

/** When features come or go, as by an undo, the indices of the others shift. */
function useSteadySelection(plan: Plan): void {
  const selection = useView((view) => view.selection);
  useLayoutEffect(() => {
    const { plan: before, selection: earlier } = known;
    Object.assign(known, { plan, selection });
    if (!before || selection !== earlier || before.features.length === plan.features.length) return;
    const sources = new Set(selection.map((index) => sourceOf(before, before.features[index])));
    if (selection.length > 0)
      select(plan.features.filter((own) => sources.has(sourceOf(plan, own))).map((own) => own.index));
  }, [plan, selection]);
}

function useFirstFit(drawing: Drawing): void {
  const isMeasured = useCamera((camera) => camera.size[0] > 0);
  useLayoutEffect(() => {
    // The floors of a 3D level come later than its plan.
    const hasFloors = drawing.floors.length > 0;
    if ((known.isFitted && known.hasFloors === hasFloors) || !isMeasured) return;
    known.hasFloors = hasFloors;
    fit(extent(drawing));
    known.isFitted =
      drawing.picture !== null || !drawing.plan.underlays.some((own) => own.level === drawing.storey.level);
  }, [drawing, isMeasured]);
}

/** Selects those that are on that level or, if none is, on the first one's. False if they have no shape to show. */
export function showFeatures(features: Feature[], preferred: number): boolean {
  const level = features.some((own) => own.levels.includes(preferred)) ? preferred : (features[0]?.level ?? 0);
  const shown = features.filter((own) => own.levels.includes(level));
  const box = boxOf(shown.flatMap((own) => own.runs.flat()));
  if (!box) return false;
  takeTool("Select");
  goToLevel(
    level,
    shown.map((own) => own.index),
  );
  bringIntoSight(box);
  return true;
}

function useRevealed({ file, plan, storey }: Drawing): void {
  const revealed = useStudio((studio) => studio.revealed);
  const isMeasured = useCamera((camera) => camera.size[0] > 0);
  useEffect(() => {
    if (revealed?.file !== file || !isMeasured) return;
    useStudio.setState({ revealed: null });
    const feature = plan.features.find(({ node }) => node.offset <= revealed.from && revealed.from < endOf(node));
    if (feature && !showFeatures([feature], storey.level)) revealText(revealed);
  }, [revealed, isMeasured, file, plan, storey.level]);
}

export function useFollowing(drawing: Drawing): void {
  useSteadySelection(drawing.plan);
  useFirstFit(drawing);
  useRevealed(drawing);
}
