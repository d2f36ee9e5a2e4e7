// How the stage is looked at, and by whose knowledge.

import { Maximize2, Minimize2 } from "lucide-react";
import { IconButton } from "../controls/IconButton";
import { Segments } from "../controls/Segments";
import type { Viewpoint } from "../generated/protocol";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import { CameraTools } from "../viewing/CameraTools";
import { subjectOf } from "../viewing/camera";
import { toggleWide, useLayout } from "./layout";
import { lookBy, useViewpoint } from "./viewpoint";

export function Toolbar() {
  const chosen = useViewpoint((own) => own.viewpoint.type);
  const isWide = useLayout((own) => own.isWide);
  const view = useView();
  const actor = useRun((run) => subjectOf(run, view));
  const choose = (type: Viewpoint["type"]) => {
    if (type !== "actor") void lookBy({ type });
    else if (actor !== null) void lookBy({ type, actor });
  };
  return (
    <div className="toolbar">
      <CameraTools />
      <span className="toolbar-gap" />
      <Segments
        label="Viewpoint"
        chosen={chosen}
        onChoose={choose}
        segments={[
          { value: "truth", text: "Truth", hint: "Everything, as it is" },
          { value: "projector", text: "Projector", hint: "Only what the room is shown" },
          {
            value: "actor",
            text: "Their world",
            hint: actor === null ? "Click someone first" : "Only what they know (W)",
            isDisabled: actor === null && chosen !== "actor",
          },
        ]}
      />
      <IconButton
        icon={isWide ? Minimize2 : Maximize2}
        label={isWide ? "Show the side panels" : "Fold the side panels"}
        shortcut="S"
        onClick={toggleWide}
      />
    </div>
  );
}
