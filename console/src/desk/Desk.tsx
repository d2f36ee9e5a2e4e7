// The trainer's page: the script, the stage and the cast side by side, with time beneath them.

import "./desk.css";
import { useEffect } from "react";
import { Help } from "../controls/Help";
import { useShortcuts } from "../controls/shortcuts";
import { send } from "../link/link";
import { useRun } from "../link/run";
import { useView } from "../stage/view";
import { Proscenium } from "../viewing/Proscenium";
import { CastPanel } from "./ask/CastPanel";
import { SourceSheet } from "./ask/SourceSheet";
import { Banners } from "./Banners";
import { OrderBar } from "./direct/OrderBar";
import { DESK_KEYS } from "./keys";
import { closeSheet, useLayout } from "./layout";
import { Links } from "./links/Links";
import { Masthead } from "./Masthead";
import { SceneGraph } from "./script/SceneGraph";
import { ScriptPanel } from "./script/ScriptPanel";
import { Toolbar } from "./Toolbar";
import { Bookmarks } from "./time/Bookmarks";
import { Branches } from "./time/Branches";
import { Recordings } from "./time/Recordings";
import { ReviewBar } from "./time/ReviewBar";
import { Transport } from "./time/Transport";

function DeskHelp() {
  return (
    <Help shortcuts={DESK_KEYS} onClose={closeSheet}>
      Press play, and steer the run with the choices on the left. Click anyone to ask why they do what they do, or type
      them an order. Drag the timeline back to review, and take over there to try it another way. Everything is recorded
      as it goes.
    </Help>
  );
}

const SHEETS = { branches: Branches, recordings: Recordings, links: Links, bookmarks: Bookmarks, help: DeskHelp };

export function Desk() {
  const { sheet, source, showsGraph, isWide } = useLayout();
  const selected = useView((view) => view.selected);
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  useShortcuts(DESK_KEYS);
  useEffect(() => void send({ type: "inspect", thing: selected }), [selected]);

  const Sheet = sheet && SHEETS[sheet];
  return (
    <div className={`desk ${isWide ? "is-wide" : ""}`}>
      <Masthead />
      {!isWide && <ScriptPanel />}
      <main>
        <div className="desk-middle">
          <div className="desk-view" inert={showsGraph}>
            <Toolbar />
            <Proscenium>
              <Banners />
            </Proscenium>
          </div>
          {showsGraph && <SceneGraph />}
        </div>
        <OrderBar isHidden={!isLive} />
        {!isLive && <ReviewBar />}
      </main>
      {!isWide && <CastPanel />}
      <Transport />
      {Sheet && <Sheet />}
      {source && <SourceSheet source={source} />}
    </div>
  );
}
