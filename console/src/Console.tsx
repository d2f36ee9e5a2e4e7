// Shows the page that the token's seat is for.

import { useEffect } from "react";
import { Curtain, LostConnection } from "./controls/Connection";
import { Fence } from "./controls/Fence";
import { Notices } from "./controls/Notices";
import { Desk } from "./desk/Desk";
import { useRun } from "./link/run";
import { Player } from "./player/Player";
import { Projector } from "./projector/Projector";

const PAGES = { trainer: Desk, audience: Projector, player: Player };

export function Console() {
  const seat = useRun((run) => run.seat?.type);
  const scenario = useRun((run) => run.plan?.name);
  const isRefused = useRun((run) => run.connection === "refused");
  useEffect(() => {
    if (scenario) document.title = `${scenario} · Callboard`;
  }, [scenario]);

  if (!seat || isRefused) return <Curtain />;
  const Page = PAGES[seat];
  return (
    <Fence what="The console">
      <Page />
      <LostConnection />
      <Notices />
    </Fence>
  );
}
