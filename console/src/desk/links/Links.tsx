// The links that the trainer hands out: the projector's, and one for each player.

import { Copy, ExternalLink, UserPlus, Wifi, WifiOff } from "lucide-react";
import { useRef } from "react";
import { Dialog } from "../../controls/Dialog";
import { act, confirm } from "../../controls/notify";
import { Section } from "../../controls/Section";
import type { Player } from "../../generated/protocol";
import { linkFor } from "../../link/link";
import { useRun } from "../../link/run";
import { useFigures } from "../../viewing/roster";
import { kindInWords } from "../../wording";
import { closeSheet } from "../layout";

const IS_LOOPBACK = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

function Link({ label, token }: { label: string; token: string }) {
  const field = useRef<HTMLInputElement>(null);
  const link = linkFor(token);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      confirm("The link is copied");
    } catch {
      // Browsers keep the clipboard from a page that is served over plain HTTP by another computer.
      field.current?.select();
      confirm("The link is selected. Press Ctrl+C to copy it");
    }
  };
  return (
    <div className="row">
      <input ref={field} className="grows" readOnly aria-label={label} value={link} />
      <button type="button" onClick={copy}>
        <Copy />
        Copy
      </button>
      <a className="button" href={link} target="_blank" rel="noreferrer">
        <ExternalLink />
        Open
      </a>
    </div>
  );
}

function PlayerEntry({ player: { actor, name, token, is_connected } }: { player: Player }) {
  return (
    <li className="section">
      <div className="row">
        <strong>{name}</strong>
        <span className={`badge ${is_connected ? "is-safe" : ""}`}>
          {is_connected ? <Wifi /> : <WifiOff />}
          {is_connected ? "Connected" : "Not connected"}
        </span>
        <span className="grows" />
        <button type="button" className="small dangerous" onClick={() => act({ type: "dismiss", actor })}>
          Dismiss
        </button>
      </div>
      <Link label={`Link for ${name}`} token={token} />
    </li>
  );
}

export function Links() {
  const desk = useRun((run) => run.desk);
  const figures = useFigures();
  if (!desk) return null;
  const free = figures.filter(({ id }) => desk.players.every((own) => own.actor !== id));
  return (
    <Dialog title="Projector and players" onClose={closeSheet}>
      <Section title="Projector">
        <p>It shows the room only what the trainees could know, and cannot change the run.</p>
        <Link label="Link for the projector" token={desk.audience_token} />
      </Section>
      <Section title="Players">
        <p>A player gets one character, sees only what it sees, and chooses its goals.</p>
        <ul className="entries">
          {desk.players.map((player) => (
            <PlayerEntry key={player.actor} player={player} />
          ))}
        </ul>
        <form className="row" action={(data) => void act({ type: "invite", actor: Number(data.get("actor")) })}>
          <select className="grows" name="actor" aria-label="Character" required defaultValue="">
            <option value="">Choose a character…</option>
            {free.map(({ id, name, kind }) => (
              <option key={id} value={id}>
                {name} ({kindInWords(kind)})
              </option>
            ))}
          </select>
          <button type="submit" className="primary">
            <UserPlus />
            Invite a player
          </button>
        </form>
      </Section>
      {IS_LOOPBACK && (
        <p className="muted">
          These links work on this computer alone. For others, start <code>callboard serve</code> with{" "}
          <code>--listen</code> and this computer's address.
        </p>
      )}
    </Dialog>
  );
}
