// The level in sight and its picture, for while nothing is selected.

import { Copy, Image, Move, Ruler, Trash2 } from "lucide-react";
import { Section } from "../../../controls/Section";
import { copyLevelBelow } from "../adding";
import { choosePicture } from "../bringing/files";
import { change, useDrawing } from "../drawing";
import { hasRooms } from "../model/storey";
import { removeUnderlay } from "../model/writing";
import { focusSheet } from "../sheet/Sheet";
import { type ToolName, takeTool, useView } from "../view";
import { Field } from "./Field";

function PictureControls() {
  const drawing = useDrawing();
  const { tool, pictureOpacity } = useView();
  const taking = (own: ToolName) => ({
    "aria-pressed": tool === own,
    disabled: !drawing.picture,
    onClick() {
      takeTool(tool === own ? "Select" : own);
      focusSheet();
    },
  });
  const remove = () => {
    change(drawing, "Remove the picture", removeUnderlay(drawing.plan, drawing.storey.level));
    takeTool("Select");
  };
  return (
    <>
      <Field label="Strength">
        {(id) => (
          <input
            id={id}
            type="range"
            max={1}
            step={0.05}
            value={pictureOpacity}
            onChange={({ target }) => useView.setState({ pictureOpacity: target.valueAsNumber })}
          />
        )}
      </Field>
      <div className="wrapping">
        <button type="button" {...taking("Scale")}>
          <Ruler /> Set its scale
        </button>
        <button type="button" {...taking("Slide")}>
          <Move /> Move it
        </button>
        <button type="button" onClick={() => choosePicture(drawing)}>
          <Image /> Replace it
        </button>
        <button type="button" className="dangerous" onClick={remove}>
          <Trash2 /> Remove it
        </button>
      </div>
    </>
  );
}

export function LevelInspector() {
  const drawing = useDrawing();
  const { storey, below, plan, floors } = drawing;
  const isModel = floors.length > 0;
  const isBare = !isModel && !hasRooms(storey);
  return (
    <>
      <header className="row">
        <h2>Level {storey.level}</h2>
      </header>
      <p className="muted">
        {isModel &&
          "This is the floor of the 3D level, where people can walk. Draw zones and rooms over it, and drag doors and exits across it. "}
        {isBare ? "It has no rooms yet." : "Click anything on the plan to name it, and to say what it is."}
        {below && hasRooms(below) && ` Level ${below.level} is shown in dashes.`}
      </p>
      {isBare && below && !plan.isInDegrees && (
        <button type="button" onClick={() => copyLevelBelow(drawing)}>
          <Copy /> Copy the rooms of level {below.level}
        </button>
      )}
      {plan.underlays.some((own) => own.level === storey.level) && (
        <Section title="The picture underneath">
          <PictureControls />
        </Section>
      )}
    </>
  );
}
