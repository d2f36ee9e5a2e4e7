// The desk's keys.

import { flushSync } from "react-dom";
import type { Shortcuts } from "../controls/shortcuts";
import { useView } from "../stage/view";
import { CAMERA_KEYS } from "../viewing/camera";
import { open, toggleGraph, toggleWide, useLayout } from "./layout";
import { changeSpeed, goLive, jump, stepBack, stepOn, takeOver, togglePlaying } from "./time/travel";
import { toggleTheirWorld } from "./viewpoint";

function focus(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}

function find(): void {
  flushSync(() => {
    useLayout.setState({ errand: null, isWide: false });
    useView.setState({ selected: null });
  });
  focus(".cast-panel [type=search]");
}

function backOut(): void {
  const { errand, showsGraph } = useLayout.getState();
  if (errand) useLayout.setState({ errand: null });
  else if (document.activeElement?.matches("input, select")) (document.activeElement as HTMLElement).blur();
  else if (showsGraph) toggleGraph();
  else useView.setState({ selected: null });
}

export const DESK_KEYS: Shortcuts = {
  Time: [
    { key: " ", does: "Play or pause", run: togglePlaying },
    { key: ".", does: "A second on", run: stepOn },
    { key: ",", does: "A second back", run: stepBack },
    { key: "]", does: "To the next event", run: () => jump(1) },
    { key: "[", does: "To the last event", run: () => jump(-1) },
    { key: ">", does: "Faster", run: () => changeSpeed(1) },
    { key: "<", does: "Slower", run: () => changeSpeed(-1) },
    { key: "L", does: "Back to live", run: goLive },
    { key: "T", does: "Take over here", run: takeOver },
    { key: "B", does: "Bookmark", run: () => open("bookmarks") },
  ],
  Looking: [
    ...CAMERA_KEYS,
    { key: "W", does: "Their world, or the truth", run: toggleTheirWorld },
    { key: "G", does: "The scene graph", run: toggleGraph },
    { key: "S", does: "Fold the side panels", run: toggleWide },
  ],
  Directing: [
    { key: "C", does: "Go to the choices", run: () => focus(".choices button") },
    { key: "O", does: "Type an order", run: () => focus(".order-text input") },
    { key: "/", does: "Find someone or something", run: find },
    { key: "Escape", does: "Back out", run: backOut },
    { key: "?", does: "This help", run: () => open("help") },
  ],
};
