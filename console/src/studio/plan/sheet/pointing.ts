// Turns what the mouse does on the sheet into the gestures of the tool in hand, or moves the camera.

import { create } from "zustand";
import { pan, toPlan, useCamera, zoom } from "../camera";
import type { Drawing } from "../drawing";
import { distance, minus, type Point } from "../model/geometry";
import type { Drag, Pointer, Sketch } from "../tools/gesture";
import { gestureOf } from "../tools/tools";
import { useView } from "../view";

export const REACH_PX = 10;
const DRAG_FROM_PX = 4;

/** `aim` is where the arrow keys have put the pointer. */
export const useSketch = create<Sketch & { aim?: Point }>(() => ({}));

interface Press {
  start: Pointer;
  px: Point;
  isPanning: boolean;
  /** With the text that it began on. */
  dragging: { drag: Drag; text: string } | null;
}

export class Pointing {
  private press: Press | null = null;
  private last: Pointer | null = null;
  private isAimed = false;
  private isSpaceHeld = false;

  constructor(
    private readonly sheet: HTMLElement,
    private readonly drawing: () => Drawing,
  ) {}

  /** Until the signal aborts. */
  listen(signal: AbortSignal): void {
    const on = <K extends keyof HTMLElementEventMap>(type: K, listen: (event: HTMLElementEventMap[K]) => void) =>
      this.sheet.addEventListener(type, listen, { signal, passive: false });
    on("pointerdown", (event) => this.down(event));
    on("pointermove", (event) => this.move(event));
    on("pointerup", (event) => this.up(event));
    on("pointercancel", () => this.cancel());
    on("pointerleave", () => this.leave());
    on("dblclick", (event) => gestureOf(this.drawing()).doubleClick?.(this.pointerOf(event)));
    on("contextmenu", (event) => event.preventDefault());
    on("wheel", (event) => this.wheel(event));
    addEventListener("keydown", (event) => this.modify(event), { signal });
    addEventListener("keyup", (event) => this.modify(event), { signal });
    addEventListener("blur", () => this.modify(new KeyboardEvent("keyup", { key: " " })), { signal });
  }

  /** Shows afresh what the tool would do where the pointer is. */
  refresh(): void {
    if (this.press?.dragging && this.press.dragging.text !== this.drawing().plan.text) this.press = null;
    const { last, press } = this;
    const sketch = press?.isPanning
      ? { cursor: "grabbing" }
      : last && (press?.dragging?.drag.move(last) ?? gestureOf(this.drawing()).hover(last));
    useSketch.setState({ ...sketch, aim: this.isAimed ? last?.at : undefined }, true);
  }

  /** Whether there was a drag to give up. */
  cancel(): boolean {
    const wasDragging = Boolean(this.press?.dragging);
    this.press = null;
    this.refresh();
    return wasDragging;
  }

  /** Moves the pointer without the mouse. */
  aim(to: (from: Point) => Point): void {
    const { centre, pxPerM } = useCamera.getState();
    const isFree = !useView.getState().isSnapping;
    this.last = { at: to(this.last?.at ?? centre), reach: REACH_PX / pxPerM, isFree, isAdding: false };
    this.isAimed = true;
    this.refresh();
  }

  /** Clicks where the keys have aimed, or else ends the trail of corners. */
  enter(): void {
    const gesture = gestureOf(this.drawing());
    if (this.isAimed && this.last) gesture.click(this.last);
    else gesture.finish?.();
  }

  private pxOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  private pointerOf(event: MouseEvent): Pointer {
    const camera = useCamera.getState();
    return {
      at: toPlan(camera, this.pxOf(event)),
      reach: REACH_PX / camera.pxPerM,
      isFree: event.altKey || !useView.getState().isSnapping,
      isAdding: event.shiftKey || event.ctrlKey || event.metaKey,
    };
  }

  private down(event: PointerEvent): void {
    if (!event.isPrimary) return;
    this.sheet.setPointerCapture(event.pointerId);
    const isPanning = event.button !== 0 || this.isSpaceHeld;
    this.press = { start: this.pointerOf(event), px: this.pxOf(event), isPanning, dragging: null };
  }

  private move(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const [{ press }, px] = [this, this.pxOf(event)];
    if (press && !press.isPanning && !press.dragging && distance(px, press.px) >= DRAG_FROM_PX) {
      const drag = gestureOf(this.drawing()).drag?.(press.start);
      if (drag) press.dragging = { drag, text: this.drawing().plan.text };
      else press.isPanning = true;
    }
    if (press?.isPanning) {
      pan(minus(px, press.px));
      press.px = px;
    }
    [this.last, this.isAimed] = [this.pointerOf(event), false];
    this.refresh();
  }

  private up(event: PointerEvent): void {
    const { press } = this;
    if (!press || !event.isPrimary) return;
    this.press = null;
    if (press.dragging) press.dragging.drag.drop(this.pointerOf(event));
    else if (!press.isPanning) gestureOf(this.drawing()).click(press.start);
    this.refresh();
  }

  private leave(): void {
    if (this.press || this.isAimed) return;
    this.last = null;
    this.refresh();
  }

  /** A pinch on a touchpad comes as a wheel with Ctrl, in smaller steps. */
  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(
      Math.exp(-Math.sign(pixels) * Math.min(Math.abs(pixels) * (event.ctrlKey ? 0.01 : 0.002), 0.25)),
      this.pxOf(event),
    );
    this.last = this.pointerOf(event);
    this.refresh();
  }

  private modify(event: KeyboardEvent): void {
    if (event.key === " ") this.isSpaceHeld = event.type === "keydown" && !(event.target instanceof HTMLInputElement);
    if (event.key !== "Alt" || !this.last) return;
    // Alt alone would take the focus to the browser's menus.
    event.preventDefault();
    this.last = { ...this.last, isFree: event.altKey || !useView.getState().isSnapping };
    this.refresh();
  }
}
