// The tools, in a column.

import { useDrawing } from "./drawing";
import { focusSheet } from "./sheet/Sheet";
import { barTo, TOOLS } from "./tools/tools";
import { type ToolName, takeTool, useView } from "./view";

function ToolButton({ name }: { name: ToolName }) {
  const drawing = useDrawing();
  const isInHand = useView((view) => view.tool === name);
  const tool = TOOLS[name];
  const bar = barTo(drawing, name);
  const take = () => {
    takeTool(name);
    focusSheet();
  };
  return (
    <button
      type="button"
      className="quiet"
      title={bar ?? undefined}
      disabled={bar !== null}
      aria-pressed={isInHand}
      aria-keyshortcuts={tool.key}
      onClick={take}
    >
      <tool.icon />
      {name}
      <span aria-hidden="true">{tool.key}</span>
    </button>
  );
}

export function Palette() {
  const names = (Object.keys(TOOLS) as ToolName[]).filter((name) => TOOLS[name].key);
  return (
    <fieldset className="plan-palette" aria-label="Tools">
      {names.map((name) => (
        <ToolButton key={name} name={name} />
      ))}
    </fieldset>
  );
}
