// All that can be learnt of whatever is selected, and done to it.

import { ArrowLeft, Eye, Gamepad2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../controls/IconButton";
import { act } from "../../controls/notify";
import { Section } from "../../controls/Section";
import { Tabs } from "../../controls/Tabs";
import type { Dossier, Mind } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { useView } from "../../stage/view";
import { Emblem } from "../../viewing/Emblem";
import { STATUS_TONES } from "../../viewing/Finder";
import { nameOf, statusOf } from "../../viewing/roster";
import { capitalised, kindInWords } from "../../wording";
import { Qualities } from "../direct/Qualities";
import { RemoveButton, ThingActions } from "../direct/ThingActions";
import { open } from "../layout";
import { toggleTheirWorld, useViewpoint } from "../viewpoint";
import { Beliefs } from "./Beliefs";
import { Feelings } from "./Feelings";
import { Reasons } from "./Reasons";
import { WhyNot } from "./WhyNot";

const TABS = ["Why", "Why not", "Knows", "Feels", "More"] as const;
type Tab = (typeof TABS)[number];

function ActorActions({ dossier }: { dossier: Dossier }) {
  const actor = dossier.id;
  const isTheirs = useViewpoint(({ viewpoint }) => viewpoint.type === "actor" && viewpoint.actor === actor);
  const isPlayed = useRun((run) => run.desk?.players.some((own) => own.actor === actor));
  const invite = async () => {
    if (isPlayed || (await act({ type: "invite", actor }))) open("links");
  };
  return (
    <div className="actions">
      <button type="button" title="Only what they know (W)" aria-pressed={isTheirs} onClick={toggleTheirWorld}>
        <Eye />
        Their world
      </button>
      <button type="button" title="Hand this character to a trainee" onClick={invite}>
        <Gamepad2 />
        {isPlayed ? "Player" : "Invite"}
      </button>
      <RemoveButton dossier={dossier} />
    </div>
  );
}

function MindTab({ tab, dossier, mind }: { tab: Tab; dossier: Dossier; mind: Mind }) {
  switch (tab) {
    case "Why":
      return <Reasons explanation={mind.why} title="Intentions" />;
    case "Why not":
      return <WhyNot actor={dossier.id} name={dossier.name} goals={mind.goals} />;
    case "Knows":
      return <Beliefs beliefs={mind.beliefs} />;
    case "Feels":
      return <Feelings dossier={dossier} models={mind.models} />;
    case "More":
      return <Qualities thing={dossier.id} qualities={dossier.qualities.filter((own) => !own.is_moderator)} />;
  }
}

export function DossierView({ id }: { id: number }) {
  const dossier = useRun((run) => (run.dossier?.id === id ? run.dossier : null));
  const status = useRun((run) => statusOf(run.frame, id));
  const isKnown = useRun((run) => run.cast.has(id) || run.things.has(id));
  const [tab, setTab] = useState<Tab>("Why");
  return (
    <>
      <header className="dossier-head">
        <IconButton
          icon={ArrowLeft}
          label="Back to the cast"
          shortcut="Esc"
          onClick={() => useView.setState({ selected: null })}
        />
        <div className="grows">
          <h2>{capitalised(dossier?.name ?? nameOf(id))}</h2>
          {dossier && (
            <p className="row muted">
              <Emblem kind={dossier.kind} isActor={dossier.mind !== null} />
              {capitalised(kindInWords(dossier.kind))}
              {dossier.room && ` · ${dossier.room}`}
            </p>
          )}
        </div>
        {status && status !== "inside" && <span className={`badge ${STATUS_TONES[status]}`}>{status}</span>}
      </header>
      {!dossier && !isKnown && <p className="tab-panel muted">It is not in the run at this moment.</p>}
      {dossier?.mind && (
        <>
          <ActorActions dossier={dossier} />
          <Tabs label="Questions" tabs={TABS} chosen={tab} onChoose={setTab}>
            <MindTab key={id} tab={tab} dossier={dossier} mind={dossier.mind} />
          </Tabs>
        </>
      )}
      {dossier && !dossier.mind && (
        <>
          <ThingActions dossier={dossier} />
          <div className="tab-panel">
            <Section title="Qualities">
              <Qualities key={id} thing={id} qualities={dossier.qualities} />
            </Section>
          </div>
        </>
      )}
    </>
  );
}
