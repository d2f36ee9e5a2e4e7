// The sheet on which the plan is drawn, with its grid.

import "./sheet.css";
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShortcuts } from "../../../controls/shortcuts";
import { roundLength, toScreen, useCamera } from "../camera";
import { useDrawing } from "../drawing";
import { useView } from "../view";
import { Gliding, usePainted } from "./Gliding";
import { Ground } from "./Ground";
import { pressOnSheet, shortcutsOf } from "./keys";
import { Marks } from "./Marks";
import { Overlay } from "./Overlay";
import { Pointing, useSketch } from "./pointing";

const SHEET_ID = "plan-sheet";
export const focusSheet = (): void => document.getElementById(SHEET_ID)?.focus();

function Grid() {
  const camera = usePainted();
  const stepPx = roundLength(camera.pxPerM, 16) * camera.pxPerM;
  const [x, y] = toScreen(camera, [0, 0]).map((own) => own % stepPx) as [number, number];
  const lines = (from: number, to: number) =>
    Array.from({ length: Math.ceil(to / stepPx) + 2 }, (_, index) => Math.round(from + index * stepPx) + 0.5);
  const [width, height] = camera.size;
  const d = [
    ...lines(x, width).map((own) => `M${own} 0V${height}`),
    ...lines(y, height).map((own) => `M0 ${own}H${width}`),
  ];
  return (
    <svg aria-hidden="true">
      <path className="plan-grid" d={d.join("")} />
    </svg>
  );
}

function Surface({ children }: { children: ReactNode }) {
  const drawing = useDrawing();
  const [sheet, setSheet] = useState<HTMLDivElement | null>(null);
  const latest = useRef(drawing);
  const pointing = useMemo(() => sheet && new Pointing(sheet, () => latest.current), [sheet]);
  const cursor = useSketch((sketch) => sketch.cursor);
  const tool = useView((view) => view.tool);
  useLayoutEffect(() => {
    latest.current = drawing;
    pointing?.refresh();
  }, [drawing, pointing]);
  useEffect(() => {
    if (!pointing) return;
    const controller = new AbortController();
    pointing.listen(controller.signal);
    const stop = useView.subscribe(() => pointing.refresh());
    return () => {
      controller.abort();
      stop();
    };
  }, [pointing]);
  useLayoutEffect(() => {
    if (!sheet) return;
    const measure = () => useCamera.setState({ size: [sheet.clientWidth, sheet.clientHeight] });
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(sheet);
    return () => observer.disconnect();
  }, [sheet]);
  useShortcuts(useMemo(() => (pointing ? shortcutsOf(drawing, pointing, focusSheet) : {}), [drawing, pointing]));
  return (
    <div
      ref={setSheet}
      id={SHEET_ID}
      className="plan-sheet"
      role="application"
      aria-label="Drawing"
      aria-describedby="plan-guidance"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
      tabIndex={0}
      style={{ cursor: cursor ?? (tool === "Select" ? "default" : "crosshair") }}
      onKeyDown={(event) => pointing && pressOnSheet(drawing, pointing, event)}
    >
      {children}
    </div>
  );
}

export function Sheet() {
  return (
    <Surface>
      <Gliding>
        <Grid />
        <Ground />
        <Marks />
      </Gliding>
      <Overlay />
    </Surface>
  );
}
