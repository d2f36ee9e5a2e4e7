// The top of the desk: the scenario, its branch, the headcount, and the ways to everything else.

import { ChevronDown, CircleHelp, ClipboardList, FolderOpen, GitBranch, MonitorSmartphone } from "lucide-react";
import { IconButton } from "../controls/IconButton";
import { Logo } from "../controls/Logo";
import { useRun } from "../link/run";
import { ModeSwitch } from "../studio/ModeSwitch";
import { STATUS_TONES } from "../viewing/Finder";
import type { Status } from "../viewing/roster";
import { open } from "./layout";
import { DebriefLink } from "./links/DebriefLink";

function Count({ status }: { status: Status }) {
  const count = useRun((run) => run.desk?.headcount[status] ?? 0);
  if (count === 0 && status !== "inside" && status !== "safe") return null;
  return (
    <li className={`badge ${STATUS_TONES[status]}`}>
      <strong>{count.toLocaleString("en")}</strong> {status}
    </li>
  );
}

export function Masthead() {
  const scenario = useRun((run) => run.plan?.name);
  const branch = useRun(({ desk }) => desk?.branches.find((own) => own.id === desk.branch)?.name);
  const players = useRun((run) => run.desk?.players.length ?? 0);
  return (
    <header className="masthead">
      <Logo />
      <ModeSwitch />
      <h1 className="clipped">{scenario}</h1>
      <button type="button" className="masthead-branch" title="Branches" onClick={() => open("branches")}>
        <GitBranch aria-label="Branches:" role="img" />
        <span className="clipped">{branch}</span>
        <ChevronDown />
      </button>
      <ul className="headcount" aria-label="Headcount">
        <Count status="inside" />
        <Count status="safe" />
        <Count status="stranded" />
        <Count status="incapacitated" />
      </ul>
      <nav className="row">
        <button type="button" className="quiet" onClick={() => open("links")}>
          <MonitorSmartphone />
          Projector and players
          {players > 0 && <span className="badge is-accent">{players}</span>}
        </button>
        <button type="button" className="quiet" onClick={() => open("recordings")}>
          <FolderOpen />
          Recordings
        </button>
        <DebriefLink className="quiet">
          <ClipboardList />
          Debrief
        </DebriefLink>
        <IconButton icon={CircleHelp} label="Help" shortcut="?" onClick={() => open("help")} />
      </nav>
    </header>
  );
}
