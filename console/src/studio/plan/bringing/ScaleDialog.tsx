// Asks how long a line on the picture really is, and scales the picture to suit.

import { type FormEvent, useState } from "react";
import { Dialog } from "../../../controls/Dialog";
import { fit } from "../camera";
import { change, useDrawing } from "../drawing";
import { lengthOf, minus, type Point, plus, type Segment, sizeOf, times } from "../model/geometry";
import { movePoints, setUnderlay } from "../model/writing";
import { stopAsking, takeTool } from "../view";

const UNITS_M = { metres: 1, centimetres: 0.01, millimetres: 0.001, feet: 0.3048 };
/** The engine takes no plan that is wider. */
const WIDEST_M = 10_000;
const NARROWEST_M = 1;

export function ScaleDialog({ line }: { line: Segment }) {
  const drawing = useDrawing();
  const [typed, setTyped] = useState("");
  const [unit, setUnit] = useState<keyof typeof UNITS_M>("metres");
  const [scalesDrawn, setScalesDrawn] = useState(false);
  const { picture, storey, plan } = drawing;
  if (!picture) return null;
  const factor = (Number(typed.replace(",", ".")) * UNITS_M[unit]) / lengthOf(line);
  const [width, height] = times(sizeOf(picture.box), factor);
  const isSound = width >= NARROWEST_M && width <= WIDEST_M;
  const drawn = storey.pieces.filter((own) => own.levels.length === 1);
  const span = `${Number(width.toFixed(1))} m by ${Number(height.toFixed(1))} m`;

  const submit = (event: FormEvent) => {
    event.preventDefault();
    const { underlay, box } = picture;
    const scaled = (point: Point) => plus(box.min, times(minus(point, box.min), factor));
    change(drawing, "Scale the picture", [
      ...setUnderlay(plan, { ...underlay, metres_per_pixel: underlay.metres_per_pixel * factor }),
      ...(scalesDrawn ? drawn.flatMap((own) => movePoints(own, scaled)) : []),
    ]);
    fit({ min: box.min, max: scaled(box.max) });
    stopAsking();
    takeTool(drawn.length > 0 ? "Select" : drawing.below ? "Slide" : "Room");
  };
  return (
    <Dialog title="How far apart are those two points?" onClose={stopAsking}>
      <form className="section" onSubmit={submit}>
        <div className="row">
          <input
            data-first
            className="grows"
            aria-label="Distance"
            inputMode="decimal"
            autoComplete="off"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <select aria-label="Unit" value={unit} onChange={({ target }) => setUnit(target.value as typeof unit)}>
            {Object.keys(UNITS_M).map((own) => (
              <option key={own}>{own}</option>
            ))}
          </select>
          <button type="submit" className="primary" disabled={!isSound}>
            Set the scale
          </button>
        </div>
        <p className="muted" role="status">
          {factor > 0 ? `The whole picture would show ${span}.` : "Type the real distance as a number, such as 12.5."}
          {factor > 0 && !isSound && " Check the number and its unit."}
        </p>
        {drawn.length > 0 && (
          <label className="row">
            <input type="checkbox" checked={scalesDrawn} onChange={() => setScalesDrawn(!scalesDrawn)} />
            Scale what is drawn on this level with it
          </label>
        )}
      </form>
    </Dialog>
  );
}
