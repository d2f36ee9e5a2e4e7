// Shows the page that the token's seat is for: to the trainer, the start page, the desk or the editors.

import { useEffect } from "react";
import { Curtain, LostConnection } from "./controls/Connection";
import { Fence } from "./controls/Fence";
import { Notices } from "./controls/Notices";
import { Desk } from "./desk/Desk";
import { useRun } from "./link/run";
import { Player } from "./player/Player";
import { Projector } from "./projector/Projector";
import { Studio } from "./studio/Studio";
import { useScenarioName, useSession } from "./studio/session";
import { StartPage } from "./studio/start/StartPage";
import { useStudio } from "./studio/tabs";

const PAGES = { trainer: Desk, audience: Projector, player: Player };

export function Console() {
  const seat = useRun((run) => run.seat?.type);
  const scenario = useScenarioName();
  const isRefused = useRun((run) => run.connection === "refused");
  const start = useSession((session) => session.start);
  const isEditing = useStudio((studio) => studio.isEditing);
  useEffect(() => {
    if (scenario) document.title = `${scenario} · Callboard`;
  }, [scenario]);

  const Page = start ? StartPage : isEditing ? Studio : seat && PAGES[seat];
  if (!Page || isRefused) return <Curtain />;
  return (
    <Fence what="The console">
      <Page />
      {!isEditing && <LostConnection />}
      <Notices />
    </Fence>
  );
}
