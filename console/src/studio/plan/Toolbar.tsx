// Above the sheet: the level, files to bring in, snapping and reach.

import { FileUp, Image, LayersPlus, Magnet } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { Segments } from "../../controls/Segments";
import { chooseDrawing, choosePicture } from "./bringing/files";
import { levelToAdd, useDrawing } from "./drawing";
import { goToLevel, useView } from "./view";

const BODIES = [
  { value: "", text: "Off" },
  { value: "walking", text: "On foot" },
  { value: "wheelchair", text: "Wheelchair" },
  { value: "bed", text: "Bed" },
];

export function Toolbar() {
  const drawing = useDrawing();
  const { isSnapping, body } = useView();
  const { levels, storey, plan, floors } = drawing;
  return (
    <div className="toolbar plan-toolbar">
      <select aria-label="Level shown" value={storey.level} onChange={({ target }) => goToLevel(Number(target.value))}>
        {levels.toReversed().map((own) => (
          <option key={own} value={own}>
            Level {own}
          </option>
        ))}
        {floors.length === 0 && <option value={Math.min(...levels) - 1}>Add below</option>}
      </select>
      <IconButton
        icon={LayersPlus}
        label="Add a level above"
        className=""
        disabled={floors.length > 0}
        onClick={() => goToLevel(levelToAdd(drawing))}
      />
      <button
        type="button"
        aria-label="Picture"
        title="Lay a picture or a PDF page under this level"
        disabled={plan.isInDegrees}
        onClick={() => choosePicture(drawing)}
      >
        <Image />
        <span className="if-room">Picture</span>
      </button>
      <button
        type="button"
        aria-label="Import"
        title="Import a DXF, SVG, WKT or GeoJSON drawing to this level"
        disabled={plan.isInDegrees}
        onClick={chooseDrawing}
      >
        <FileUp />
        <span className="if-room">Import</span>
      </button>
      <button
        type="button"
        aria-label="Snap"
        title="Snap to corners, walls and the grid. Hold Alt to draw freely"
        aria-pressed={isSnapping}
        onClick={() => useView.setState({ isSnapping: !isSnapping })}
      >
        <Magnet />
        <span className="if-room">Snap</span>
      </button>
      <span className="plan-reach muted clipped">Who can get out</span>
      <Segments
        label="Who can get out"
        segments={BODIES}
        chosen={body}
        onChoose={(own) => useView.setState({ body: own })}
      />
    </div>
  );
}
