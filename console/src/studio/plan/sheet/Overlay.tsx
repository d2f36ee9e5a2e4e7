// The selection with its handles, and what the tool in hand is about to do.

import { useMemo } from "react";
import { keyed } from "../../../controls/keyed";
import { toScreen, useCamera } from "../camera";
import { selectedIn, useDrawing } from "../drawing";
import { lengthOf, middle, type Point, type Segment, type Shape } from "../model/geometry";
import type { Snap } from "../model/snapping";
import type { Piece } from "../model/storey";
import { handlesOf } from "../tools/handles";
import { useView } from "../view";
import { type Projection, pathOf } from "./paths";
import { REACH_PX, useSketch } from "./pointing";

const MOST_HANDLES = 600;

export function inMetres(length: number): string {
  return `${Number(length.toFixed(2))} m`;
}

function Shapes({ className, shapes, project }: { className: string; shapes: Shape[]; project: Projection }) {
  return (["polygon", "line", "point"] as const).map((form) => {
    const runs = shapes.filter((own) => own.form === form).flatMap((own) => own.runs);
    return (
      runs.length > 0 && <path key={form} className={`${className} is-${form}`} d={pathOf({ form, runs }, project)} />
    );
  });
}

function Handles({ piece, project }: { piece: Piece; project: Projection }) {
  const pxPerM = useCamera((camera) => camera.pxPerM);
  const corner = useView((view) => view.corner);
  const handles = handlesOf(piece, REACH_PX / pxPerM).filter((own) => own.type !== "side");
  return handles.slice(0, MOST_HANDLES).map(({ type, run, index, line }) => {
    const [x, y] = project(middle(line));
    const key = `${type} ${run} ${index}`;
    if (type === "middle") {
      return (
        <g key={key} className="plan-middle" transform={`translate(${x} ${y})`}>
          <circle r={5.5} />
          <path d="M-3 0h6M0-3v6" />
        </g>
      );
    }
    const isChosen = corner?.run === run && corner.index === index;
    return (
      <rect
        key={key}
        className={`plan-corner ${isChosen ? "is-chosen" : ""}`}
        x={x - 4}
        y={y - 4}
        width={8}
        height={8}
      />
    );
  });
}

function Cue({ snap: { at, to, guides }, project }: { snap: Snap; project: Projection }) {
  const [x, y] = project(at);
  const isCaught = to !== null && to !== "grid";
  return (
    <g className="plan-cue">
      <path className="plan-guide" d={pathOf({ form: "line", runs: guides }, project)} />
      <circle cx={x} cy={y} r={isCaught ? 6 : 2.5} />
      {isCaught && (
        <text x={x + 12} y={y + 20}>
          {to}
        </text>
      )}
    </g>
  );
}

function Measure({ line, project }: { line: Segment; project: Projection }) {
  const [[x, y], text] = [project(middle(line)), inMetres(lengthOf(line))];
  const width = 7 * text.length + 6;
  const isUpright = Math.abs(line[0][0] - line[1][0]) < Math.abs(line[0][1] - line[1][1]);
  return (
    <g
      className="plan-measure"
      transform={isUpright ? `translate(${x + width / 2 + 9} ${y})` : `translate(${x} ${y - 18})`}
    >
      <rect x={-width / 2} y={-9} width={width} height={18} rx={4} />
      <text>{text}</text>
    </g>
  );
}

export function Overlay() {
  const drawing = useDrawing();
  const camera = useCamera();
  const { shapes = [], snap, measures = [], hovered, aim } = useSketch();
  const { selection, person, tool } = useView();
  const selected = useMemo(() => selectedIn(drawing, selection), [drawing, selection]);
  const project = (point: Point) => toScreen(camera, point);
  const people = drawing.people.filter((own) => own.name === person && own.level === drawing.storey.level);
  const [only] = selected.length === 1 && tool === "Select" && !drawing.plan.isInDegrees ? selected : [];
  const rings = [
    ...people.map((own) => own.at),
    ...selected.filter((own) => own.form === "point").flatMap((own) => own.runs.flat()),
  ];
  return (
    <svg className="plan-overlay" aria-hidden="true">
      {hovered && <Shapes className="plan-hovered" shapes={[hovered]} project={project} />}
      <Shapes className="plan-selected" shapes={selected.filter((own) => own.form !== "point")} project={project} />
      {keyed(rings, String).map(([key, at]) => (
        <circle key={key} className="plan-selected" r={12} transform={`translate(${project(at)})`} />
      ))}
      {only && <Handles piece={only} project={project} />}
      <Shapes className="plan-sketched" shapes={shapes} project={project} />
      {snap && <Cue snap={snap} project={project} />}
      {keyed(measures.filter(lengthOf), String).map(([key, line]) => (
        <Measure key={key} line={line} project={project} />
      ))}
      {aim && <path className="plan-aim" transform={`translate(${project(aim)})`} d="M-14 0h28M0-14v28" />}
    </svg>
  );
}
