// The keys of the plan editor. Those that move things work only while the sheet has the focus.

import type { KeyboardEvent } from "react";
import type { Shortcuts } from "../../../controls/shortcuts";
import { duplicate } from "../adding";
import { remove, shift } from "../altering";
import { bringIntoSight, fit, pan, roundLength, useCamera, zoom } from "../camera";
import { type Drawing, extent, selectedIn } from "../drawing";
import { type Point, plus, times } from "../model/geometry";
import { movePerson, removePerson } from "../people";
import { dropCorner, moveCorner } from "../tools/handles";
import { slidePicture } from "../tools/picturing";
import { barTo, TOOLS } from "../tools/tools";
import { goToLevel, select, type ToolName, takeTool, useView } from "../view";
import type { Pointing } from "./pointing";

export const ZOOM_STEP = 1.4;
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const [NUDGE_M, STRIDE_M, PAN_PX, AIM_PX] = [0.1, 1, 60, 11];

function selectedPerson({ people }: Drawing) {
  return people.find((own) => own.name === useView.getState().person);
}

function erase(drawing: Drawing): void {
  const { trail, corner } = useView.getState();
  const [pieces, person] = [selectedIn(drawing), selectedPerson(drawing)];
  if (trail.length > 0) useView.setState({ trail: trail.slice(0, -1) });
  else if (person) removePerson(drawing, person);
  else if (corner && pieces[0]) dropCorner(drawing, pieces[0], corner);
  else remove(drawing, pieces);
}

/** Each press lets go of one thing more. */
function letGo(pointing: Pointing): void {
  const { trail, tool, corner } = useView.getState();
  if (pointing.cancel()) return;
  if (trail.length > 0 || corner) useView.setState({ trail: [], corner: null });
  else if (tool !== "Select") takeTool("Select");
  else select([]);
}

function climb({ levels, storey }: Drawing, by: number): void {
  const level = levels[levels.indexOf(storey.level) + by];
  if (level !== undefined) goToLevel(level);
}

export function shortcutsOf(drawing: Drawing, pointing: Pointing, focus: () => void): Shortcuts {
  const tools = Object.entries(TOOLS).flatMap(([name, tool]) => {
    const run = () => {
      takeTool(name as ToolName);
      focus();
    };
    return tool.key && !barTo(drawing, name as ToolName) ? [{ key: tool.key, does: name, run }] : [];
  });
  return {
    Tools: tools,
    Sheet: [
      { key: "Escape", does: "Let go", run: () => letGo(pointing) },
      { key: "Delete", does: "Delete", run: () => erase(drawing) },
      { key: "Backspace", does: "Delete", run: () => erase(drawing) },
      { key: "F", does: "Fit", run: () => fit(extent(drawing)) },
      { key: "+", does: "Zoom in", run: () => zoom(ZOOM_STEP) },
      { key: "=", does: "Zoom in", run: () => zoom(ZOOM_STEP) },
      { key: "-", does: "Zoom out", run: () => zoom(1 / ZOOM_STEP) },
      { key: "PageUp", does: "The level above", run: () => climb(drawing, 1) },
      { key: "PageDown", does: "The level below", run: () => climb(drawing, -1) },
    ],
  };
}

function nudge(drawing: Drawing, pointing: Pointing, arrow: Point, isFar: boolean): void {
  const { tool, corner, selection, person: name } = useView.getState();
  const [pieces, person] = [selectedIn(drawing), selectedPerson(drawing)];
  const by = times(arrow, isFar ? STRIDE_M : NUDGE_M);
  const mergeKey = `nudge ${JSON.stringify([tool, selection, corner, name])}`;
  const point = corner && pieces[0]?.runs[corner.run]?.[corner.index];
  if (tool === "Slide") slidePicture(drawing, by, mergeKey);
  else if (tool !== "Select") {
    const step = roundLength(useCamera.getState().pxPerM, AIM_PX);
    pointing.aim((from) => {
      const [x, y] = plus(from, times(arrow, step * (isFar ? 4 : 1)));
      const at: Point = [Math.round(x / step) * step, Math.round(y / step) * step];
      bringIntoSight({ min: at, max: at });
      return at;
    });
  } else if (person) movePerson(drawing, person, plus(person.at, by), mergeKey);
  else if (point && pieces[0]) moveCorner(drawing, pieces[0], corner, plus(point, by), mergeKey);
  else if (pieces.length > 0) shift(drawing, pieces, by, mergeKey);
  else pan([-arrow[0] * PAN_PX, arrow[1] * PAN_PX]);
}

export function pressOnSheet(drawing: Drawing, pointing: Pointing, event: KeyboardEvent): void {
  const arrow = ARROWS[event.key];
  const command = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (arrow && !event.altKey) nudge(drawing, pointing, arrow, event.shiftKey);
  else if (event.key === "Enter") pointing.enter();
  else if (command === "d") duplicate(drawing, selectedIn(drawing));
  else if (command === "a") select(drawing.storey.pieces.map((own) => own.index));
  else return;
  event.preventDefault();
}
