// Every course that the run has taken: to switch between, to compare, or to begin again.

import { RotateCcw } from "lucide-react";
import { Dialog } from "../../controls/Dialog";
import { act } from "../../controls/notify";
import { Section } from "../../controls/Section";
import type { Branch, Command, Desk } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { mmss } from "../../wording";
import { closeSheet } from "../layout";
import { DebriefLink } from "../links/DebriefLink";
import { OutcomeBadge } from "./OutcomeBadge";

const GREATEST_SEED = 2 ** 32 - 1;

async function go(command: Command): Promise<void> {
  if (await act(command)) closeSheet();
}

function BranchEntry({ branch, desk }: { branch: Branch; desk: Desk }) {
  const isShown = branch.id === desk.branch;
  const parent = desk.branches.find((own) => own.id === branch.parent);
  const longestS = Math.max(1, ...desk.branches.map((own) => own.end_s));
  const share = (timeS: number) => `${(100 * timeS) / longestS}%`;
  return (
    <li className="branch" aria-current={isShown}>
      <div className="grows">
        <p className="row">
          <strong>{branch.name}</strong>
          <OutcomeBadge outcome={branch.outcome} />
        </p>
        <p className="muted" title={branch.file}>
          {parent ? `Left ${parent.name} at ${mmss(branch.start_s)}` : `Seed ${branch.seed}`}, and goes to{" "}
          {mmss(branch.end_s)}
        </p>
      </div>
      <div className="branch-span">
        <span style={{ marginLeft: share(branch.start_s), width: share(branch.end_s - branch.start_s) }} />
      </div>
      <div className="row">
        <button type="button" disabled={isShown} onClick={() => go({ type: "switch", branch: branch.id })}>
          {isShown ? "Shown" : "Switch"}
        </button>
        <DebriefLink branch={branch.id}>Debrief</DebriefLink>
        {!isShown && <DebriefLink beside={branch.id}>Side by side</DebriefLink>}
      </div>
    </li>
  );
}

export function Branches() {
  const desk = useRun((run) => run.desk);
  if (!desk) return null;
  const restart = (data: FormData) => go({ type: "restart", seed: data.get("seed") ? Number(data.get("seed")) : null });
  return (
    <Dialog title="Branches" isWide onClose={closeSheet}>
      <p>Drag the timeline back and take over, and the run branches. Each branch is kept, with its own recording.</p>
      <ul className="entries">
        {desk.branches.map((branch) => (
          <BranchEntry key={branch.id} branch={branch} desk={desk} />
        ))}
      </ul>
      <Section title="Begin again">
        <form className="row" action={restart}>
          <p className="grows">From 00:00, as another branch. With another seed, chance falls differently.</p>
          <input name="seed" type="number" min={0} max={GREATEST_SEED} aria-label="Seed" placeholder="Same seed" />
          <button type="submit">
            <RotateCcw />
            Restart
          </button>
        </form>
      </Section>
    </Dialog>
  );
}
