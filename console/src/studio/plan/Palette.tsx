// The tools, in a column.

import { useDrawing } from "./drawing";
import { focusSheet } from "./sheet/Sheet";
import { TOOLS } from "./tools/tools";
import { type ToolName, takeTool, useView } from "./view";

export function Palette() {
  const { plan } = useDrawing();
  const chosen = useView((view) => view.tool);
  const take = (tool: ToolName) => {
    takeTool(tool);
    focusSheet();
  };
  return (
    <fieldset className="plan-palette" aria-label="Tools" disabled={plan.isInDegrees}>
      {Object.entries(TOOLS).map(
        ([name, { icon: Icon, key }]) =>
          key && (
            <button
              key={name}
              type="button"
              className="quiet"
              aria-pressed={name === chosen}
              aria-keyshortcuts={key}
              onClick={() => take(name as ToolName)}
            >
              <Icon />
              {name}
              <span aria-hidden="true">{key}</span>
            </button>
          ),
      )}
    </fieldset>
  );
}
