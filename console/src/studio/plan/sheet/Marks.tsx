// What keeps its size whatever the zoom: things, people, names and warnings.

import { useMemo } from "react";
import { useRun } from "../../../link/run";
import { colourOfKind } from "../../../stage/colours";
import { boxInSight, toScreen } from "../camera";
import { useDrawing } from "../drawing";
import { emblemOf } from "../emblems";
import { clamp, isInBox, type Point } from "../model/geometry";
import { fold } from "../model/naming";
import { anchorOf, captionsOf, fitted } from "./captions";
import { usePainted } from "./Gliding";
import { pathOf } from "./paths";

/** Beyond these, things are left as dots. */
const [MOST_EMBLEMS, EMBLEMS_FROM_PX_PER_M] = [300, 12];
const MOST_WARNINGS = 100;

export function Marks() {
  const { storey, kinds, people, survey, warnings } = useDrawing();
  const camera = usePainted();
  const here = useMemo(() => people.filter((own) => own.level === storey.level), [people, storey.level]);
  const captions = useMemo(() => {
    const drawn = new Set(storey.pieces.map((own) => fold(own.name)));
    const hasFloor = storey.pieces.some((own) => own.role === "floor");
    const found = survey?.rooms.filter((own) => hasFloor && own.level === storey.level && !drawn.has(fold(own.name)));
    return captionsOf(
      storey.pieces,
      found ?? [],
      here.filter((own) => own.row),
    );
  }, [storey, survey, here]);
  const warned = useMemo(() => {
    const worst = new Map(
      warnings.toReversed().flatMap(({ features, is_error }) => features.map((own) => [own.index, is_error] as const)),
    );
    const pieces = storey.pieces.filter((own) => worst.has(own.index));
    return pieces.map((piece) => ({ piece, isError: worst.get(piece.index), at: anchorOf(piece) }));
  }, [warnings, storey]);
  const actorKinds = useMemo(() => [...new Set(people.map((own) => own.kind))].sort(), [people]);

  const run = useRun.getState();
  const sight = boxInSight(camera);
  const project = (point: Point) => toScreen(camera, point);
  const things = storey.pieces.filter((own) => own.role === "thing" && isInBox(sight, own.box.min));
  const hasEmblems = things.length <= MOST_EMBLEMS && camera.pxPerM >= EMBLEMS_FROM_PX_PER_M;
  const personPx = clamp(camera.pxPerM * 0.55, 5, 14);
  return (
    <svg aria-hidden="true">
      {fitted(captions, camera).map(({ key, text, sort, px: [x, y] }) => (
        <text key={key} className={`plan-caption is-${sort}`} x={x} y={y}>
          {text}
        </text>
      ))}
      {hasEmblems &&
        things.map((own) => {
          const Emblem = emblemOf(kinds, own);
          return (
            <g key={own.index} className="plan-emblem" transform={`translate(${project(own.runs[0]?.[0] as Point)})`}>
              <circle r={9} />
              <Emblem x={-6} y={-6} size={12} />
            </g>
          );
        })}
      {actorKinds.map((kind) => {
        const runs = here.filter((own) => own.kind === kind && isInBox(sight, own.at, 1)).map((own) => [own.at]);
        const d = pathOf({ form: "point", runs }, project);
        return (
          <g key={kind} className="plan-people">
            <path d={d} stroke="#fff" strokeWidth={personPx + 3} />
            <path d={d} stroke={colourOfKind(run.plan, run.cast, kind)} strokeWidth={personPx} />
          </g>
        );
      })}
      {warned
        .filter(({ at }) => isInBox(sight, at))
        .slice(0, MOST_WARNINGS)
        .map(({ piece, isError, at }) => (
          <g key={piece.index} className={`plan-warned ${isError ? "is-error" : ""}`}>
            {piece.form !== "point" && <path d={pathOf(piece, project)} />}
            <g transform={`translate(${project(at)}) translate(0 -17)`}>
              <circle r={8} />
              <text>!</text>
            </g>
          </g>
        ))}
    </svg>
  );
}
