// The page for the room: the stage and the clock, and nothing that changes the run.

import "./projector.css";
import { Maximize } from "lucide-react";
import { IconButton } from "../controls/IconButton";
import { Logo } from "../controls/Logo";
import { complain } from "../controls/notify";
import { useShortcuts } from "../controls/shortcuts";
import { Motion, Timer } from "../controls/Timer";
import { useRun } from "../link/run";
import { CameraTools } from "../viewing/CameraTools";
import { CAMERA_KEYS } from "../viewing/camera";
import { OutcomeBanner, Proscenium } from "../viewing/Proscenium";

const KEYS = { Looking: CAMERA_KEYS };

async function toggleFullScreen(): Promise<void> {
  try {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  } catch {
    complain("this browser does not let the page fill the screen");
  }
}

export function Projector() {
  const scenario = useRun((run) => run.plan?.name);
  useShortcuts(KEYS);
  return (
    <main className="projector">
      <header>
        <Logo />
        <h1 className="grows clipped">{scenario}</h1>
        <div className="row projector-tools">
          <CameraTools />
          <IconButton icon={Maximize} label="Full screen" className="" onClick={toggleFullScreen} />
        </div>
        <Motion />
        <Timer />
      </header>
      <Proscenium>
        <OutcomeBanner />
      </Proscenium>
    </main>
  );
}
