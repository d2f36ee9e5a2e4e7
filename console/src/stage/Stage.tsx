// The stage as a part of the page: its canvas, the pointer and keys on it, and its buttons.

import "./stage.css";
import { Minus, Plus, Scan } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, useEffect, useRef } from "react";
import { IconButton } from "../controls/IconButton";
import { Legend } from "./Legend";
import { Theatre } from "./theatre";
import { useView } from "./view";

const ZOOM = 1.4;
/** A press that moves more pixels than this is a drag. */
const SLIP = 5;
const HINTS = {
  plan: "Drag or use the arrows to pan, and scroll or press + and - to zoom.",
  model: "Drag to turn, drag with Shift or use the arrows to pan, and scroll or press + and - to zoom.",
  eyes: "This is what they see.",
};

export function Stage() {
  const [canvas, layer] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  const [theatre, press] = [useRef<Theatre>(null), useRef([0, 0])];
  const camera = useView((view) => view.camera);
  useEffect(() => {
    const own = new Theatre(canvas.current as HTMLCanvasElement, layer.current as HTMLDivElement);
    theatre.current = own;
    return () => own.dispose();
  }, [canvas, layer, theatre]);

  const find = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent, takesPlaces: boolean) =>
    theatre.current?.find(offsetX, offsetY, takesPlaces) ?? null;

  const hover = (event: MouseEvent<HTMLElement>) => {
    const id = event.buttons ? null : find(event, useView.getState().picking !== null);
    event.currentTarget.style.cursor = id === null ? "" : "pointer";
    theatre.current?.hover(id);
  };

  const click = (event: MouseEvent) => {
    const [x = 0, y = 0] = press.current;
    if (Math.hypot(event.clientX - x, event.clientY - y) > SLIP) return;
    const [id, { picking }] = [find(event, true), useView.getState()];
    if (picking && id !== null) picking.pick(id);
    else if (!picking) useView.setState({ selected: id });
  };

  const key = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey) return;
    if (event.key === "+" || event.key === "=") theatre.current?.zoom(ZOOM);
    else if (event.key === "-") theatre.current?.zoom(1 / ZOOM);
    else if (event.key === "0") theatre.current?.showAll();
  };

  return (
    <div className="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`The stage. ${HINTS[camera]}`}
        onPointerDown={({ clientX, clientY }) => {
          press.current = [clientX, clientY];
        }}
        onPointerMove={hover}
        onPointerLeave={() => theatre.current?.hover(null)}
        onClick={click}
        onKeyDown={key}
      />
      <div ref={layer} className="stage-labels" aria-hidden="true" />
      <Legend />
      {camera !== "eyes" && (
        <div className="stage-zoom" title={HINTS[camera]}>
          <IconButton icon={Plus} label="Zoom in" onClick={() => theatre.current?.zoom(ZOOM)} />
          <IconButton icon={Minus} label="Zoom out" onClick={() => theatre.current?.zoom(1 / ZOOM)} />
          <IconButton icon={Scan} label="Show all" onClick={() => theatre.current?.showAll()} />
        </div>
      )}
    </div>
  );
}
