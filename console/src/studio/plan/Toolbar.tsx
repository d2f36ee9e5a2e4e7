// Above the sheet: the level, files to bring in, snapping and reach; and the guidance and settings of the tool in hand.

import { FileUp, Image, LayersPlus, Magnet } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { Segments } from "../../controls/Segments";
import { chooseDrawing, choosePicture } from "./bringing/files";
import { levelToAdd, useDrawing } from "./drawing";
import { KindChoice, Metres } from "./panel/Field";
import { kindOf, TOOLS } from "./tools/tools";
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
  const { levels, storey, plan } = drawing;
  return (
    <div className="toolbar plan-toolbar">
      <select aria-label="Level shown" value={storey.level} onChange={({ target }) => goToLevel(Number(target.value))}>
        {levels.toReversed().map((own) => (
          <option key={own} value={own}>
            Level {own}
          </option>
        ))}
        <option value={Math.min(...levels) - 1}>Add below</option>
      </select>
      <IconButton
        icon={LayersPlus}
        label="Add a level above"
        className=""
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

export function ToolSettings() {
  const drawing = useDrawing();
  const { tool, trail, kinds, widthsM } = useView();
  const { guidance, goingOn, kinds: kindsOf } = TOOLS[tool];
  const [offered, widthM] = [kindsOf?.(drawing.kinds) ?? [], widthsM[tool]];
  return (
    <div className={`plan-guidance row ${tool === "Select" ? "" : "is-accent"}`}>
      {offered.length > 1 && (
        <KindChoice
          aria-label="Kind to draw"
          value={kindOf(tool, kinds[tool], drawing.kinds)}
          groups={{ "": offered }}
          onChoose={(own) => useView.setState({ kinds: { ...kinds, [tool]: own } })}
        />
      )}
      {widthM !== undefined && (
        <Metres
          aria-label="Width to draw"
          value={widthM}
          least={0.4}
          onCommit={(own) => useView.setState({ widthsM: { ...widthsM, [tool]: own } })}
        />
      )}
      <p id="plan-guidance" aria-live="polite">
        {(trail.length > 0 && goingOn) || guidance}
      </p>
    </div>
  );
}
