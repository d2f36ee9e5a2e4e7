// What lies over the edges of the sheet: the key to a body's reach, the scale bar and the zoom.

import { Maximize, Minus, Plus } from "lucide-react";
import { IconButton } from "../../../controls/IconButton";
import { fit, roundLength, useCamera, zoom } from "../camera";
import { extent, useDrawing } from "../drawing";
import { useView } from "../view";
import { ZOOM_STEP } from "./keys";
import { inMetres } from "./Overlay";

const BODIES: Record<string, string> = { walking: "On foot", wheelchair: "A wheelchair", bed: "A bed" };

function ReachKey() {
  const { survey, storey, floors } = useDrawing();
  const body = useView((view) => view.body);
  if (!BODIES[body] || !survey || storey.walls.length + floors.length === 0) return null;
  const reach = survey.reaches.find((own) => own.body === body);
  if (!reach) return <p className="plan-key">Reach is shown once the plan's errors are mended</p>;
  return (
    <ul className="plan-key" aria-label="Key to reach">
      <li>
        <strong>{BODIES[body]}</strong>, {inMetres(reach.width_m)} wide
      </li>
      <li>
        <span className="is-way-out" /> Has a way out
      </li>
      <li>
        <span className="is-no-way" /> No way out
      </li>
      <li>
        <span /> Does not fit
      </li>
    </ul>
  );
}

function ScaleBar() {
  const pxPerM = useCamera((camera) => camera.pxPerM);
  const lengthM = roundLength(pxPerM, 40);
  return (
    <p className="plan-scale" style={{ width: lengthM * pxPerM }}>
      {inMetres(lengthM)}
    </p>
  );
}

export function Margins() {
  const drawing = useDrawing();
  return (
    <div className="plan-margins">
      <ReachKey />
      <ScaleBar />
      <div className="plan-zoom">
        <IconButton icon={Plus} label="Zoom in" shortcut="+" onClick={() => zoom(ZOOM_STEP)} />
        <IconButton icon={Minus} label="Zoom out" shortcut="-" onClick={() => zoom(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label="Fit the plan" shortcut="F" onClick={() => fit(extent(drawing))} />
      </div>
    </div>
  );
}
