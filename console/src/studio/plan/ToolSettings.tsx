// The guidance and the settings of the tool in hand.

import { useDrawing } from "./drawing";
import { KindChoice, Metres } from "./panel/Field";
import { kindOf, TOOLS } from "./tools/tools";
import { useView } from "./view";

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
