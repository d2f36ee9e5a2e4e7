// The first page, when no scenario is open: the ways to begin one.

import "./start.css";
import { Clapperboard, FolderOpen, LayoutTemplate, type LucideIcon, PencilRuler } from "lucide-react";
import { useState } from "react";
import { Logo } from "../../controls/Logo";
import { complain } from "../../controls/notify";
import { Section } from "../../controls/Section";
import type { Offer } from "../../generated/editing";
import { capitalised } from "../../wording";
import { asRefused } from "../server";
import { begin, useSession } from "../session";
import { type Choice, NamingDialog } from "./NamingDialog";

const OWN_PLAN: Offer = {
  name: "my-drill",
  title: "From my own plan",
  summary: "Trace a picture or a PDF of your building, or import its drawing. Then add your people.",
};

function Card({ icon: Icon, offer, onClick }: { icon: LucideIcon; offer: Offer; onClick: () => void }) {
  return (
    <button type="button" className="start-card" onClick={onClick}>
      <Icon />
      <strong>{capitalised(offer.title)}</strong>
      <span className="muted">{offer.summary}</span>
    </button>
  );
}

function open(name: string): void {
  begin({ type: "existing", name }).catch((fault) => complain(asRefused(fault).message, asRefused(fault).help));
}

export function StartPage() {
  const start = useSession((session) => session.start);
  const [choice, setChoice] = useState<Choice | null>(null);
  if (!start) return null;
  const cards = (type: Choice["type"], icon: LucideIcon, offers: Offer[]) => (
    <div className={`start-cards is-${type}`}>
      {offers.map((offer) => (
        <Card key={offer.name} icon={icon} offer={offer} onClick={() => setChoice({ type, offer })} />
      ))}
    </div>
  );
  return (
    <main className="start">
      <header>
        <Logo />
        <h1>What shall we rehearse?</h1>
      </header>
      {start.scenarios.length > 0 && (
        <Section title="Your scenarios">
          <div className="wrapping">
            {start.scenarios.map((name) => (
              <button key={name} type="button" onClick={() => open(name)}>
                <FolderOpen />
                {name}
              </button>
            ))}
          </div>
        </Section>
      )}
      {cards("own_plan", PencilRuler, [OWN_PLAN])}
      <Section title="Templates: a drill in a small building, to make your own">
        {cards("template", LayoutTemplate, start.templates)}
      </Section>
      <Section title="Examples: finished scenarios, to run and to take apart">
        {cards("example", Clapperboard, start.examples)}
      </Section>
      {choice && <NamingDialog start={start} choice={choice} onClose={() => setChoice(null)} />}
    </main>
  );
}
