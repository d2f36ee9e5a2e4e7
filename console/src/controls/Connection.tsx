// What is shown while there is no run to show.

import { Unplug } from "lucide-react";
import { useRun } from "../link/run";
import { Logo } from "./Logo";

export function Curtain() {
  const isRefused = useRun((run) => run.connection === "refused");
  return (
    <main className="curtain">
      <Logo />
      <h1>{isRefused ? "This link no longer works" : "Connecting to the run…"}</h1>
      {isRefused && (
        <p>
          The part has been taken back, or Callboard has been started again. Ask the trainer for a new link. The
          trainer's own is printed by <code>callboard serve</code>.
        </p>
      )}
    </main>
  );
}

export function LostConnection() {
  const isLost = useRun((run) => run.connection === "lost");
  if (!isLost) return null;
  return (
    <p className="lost" role="alert">
      <Unplug />
      <strong>The connection is lost.</strong> Trying again. What is shown may be out of date.
    </p>
  );
}
