// One declaration: its comment and its text, what it has and uses, and what uses it.

import { ArrowLeft } from "lucide-react";
import { IconButton } from "../../controls/IconButton";
import { keyed } from "../../controls/keyed";
import { Section } from "../../controls/Section";
import type { Place } from "../../generated/editing";
import { counted } from "../../wording";
import { reveal } from "../navigation";
import { Excerpt } from "./Excerpt";
import { type Item, sharedSituations } from "./relations";
import { goBack, lookAt, SHELVES, useBrowsing } from "./shelves";

const MOST_LINKS = 60;
/** The text of each is a request. */
const MOST_PARTS = 8;

function Link({ item }: { item: Item }) {
  return (
    <button type="button" className="small" title={item.comment ?? item.sort} onClick={() => lookAt(item)}>
      {item.name}
    </button>
  );
}

function PlaceLink({ place }: { place: Place }) {
  return (
    <button type="button" className="quiet link" onClick={() => reveal(place)}>
      {place.file}, line {place.line}
    </button>
  );
}

function Links({ items }: { items: Item[] }) {
  return (
    <dd className="wrapping">
      {keyed(items.slice(0, MOST_LINKS), (own) => own.key).map(([key, own]) => (
        <Link key={key} item={own} />
      ))}
      {items.length > MOST_LINKS && <span className="muted">and {items.length - MOST_LINKS} more</span>}
    </dd>
  );
}

function Shelved({ title, items }: { title: string; items: Item[] }) {
  const shelves = [...SHELVES].filter(([sort]) => items.some((own) => own.sort === sort));
  if (shelves.length === 0) return null;
  return (
    <Section title={title}>
      <dl className="relations">
        {shelves.map(([sort, shelf]) => (
          <div key={sort}>
            <dt className="muted">{shelf}</dt>
            <Links items={items.filter((own) => own.sort === sort)} />
          </div>
        ))}
      </dl>
    </Section>
  );
}

function Mentions({ title, mentions }: { title: string; mentions: Item["usedIn"] }) {
  return (
    <Section title={title}>
      <ul className="entries">
        {keyed(mentions.slice(0, MOST_LINKS), ({ mention }) => mention.place.from).map(([key, { mention, within }]) => (
          <li key={key} className="mention">
            <code>{mention.text.trim()}</code>
            <span className="row">
              {within?.sort === "scene" && within.owner && <Link item={within.owner} />}
              {within && <Link item={within} />}
              <PlaceLink place={mention.place} />
            </span>
          </li>
        ))}
      </ul>
      {mentions.length === 0 && <p className="muted">Nothing names it.</p>}
      {mentions.length > MOST_LINKS && (
        <p className="muted">And {counted(mentions.length - MOST_LINKS, "more place")}</p>
      )}
    </Section>
  );
}

export function Details({ item, items }: { item: Item; items: Item[] }) {
  const { sort, name, comment, place, owner, usedIn } = item;
  const canGoBack = useBrowsing(({ trail }) => trail.length > 0);
  const parts = usedIn.filter(({ mention }) => mention.is_part);
  const members =
    sort === "library" ? items.filter((own) => own !== item && own.place?.file === place?.file) : item.members;
  const shared = sort === "script" ? sharedSituations(item) : [];
  return (
    <article className="details" aria-label={name}>
      <header className="row">
        <IconButton icon={ArrowLeft} label="Back" disabled={!canGoBack} onClick={goBack} />
        <h2>{name}</h2>
        <span className="badge">{sort}</span>
        {owner && (
          <span className="row muted">
            of <Link item={owner} />
          </span>
        )}
        <span className="grows" />
        {place ? <PlaceLink place={place} /> : <span className="muted">The language's own</span>}
      </header>
      {comment && <p>{comment}</p>}
      {place && !["library", "thing", "setting"].includes(sort) && <Excerpt place={place} />}
      <Shelved title="It has" items={members} />
      <Shelved title="It uses" items={[...item.uses]} />
      {shared.length > 0 && (
        <Section title="Situations that it shares with other scripts">
          <dl className="relations is-shared">
            {shared.map(({ situation, others }) => (
              <div key={situation.key}>
                <dt>
                  <Link item={situation} />
                </dt>
                <Links items={others} />
              </div>
            ))}
          </dl>
        </Section>
      )}
      <Mentions title="What uses it" mentions={usedIn.filter(({ mention }) => !mention.is_part)} />
      {parts.length > 0 && (
        <Section title={sort === "goal" ? "Ways to reach it" : "What is added to it"}>
          {keyed(parts, ({ mention }) => mention.place.from).map(([key, { mention, within }], index) => (
            <div key={key} className="section">
              <div className="row">
                {within && within !== item && <Link item={within} />}
                <PlaceLink place={mention.place} />
              </div>
              {index < MOST_PARTS && <Excerpt place={mention.place} />}
            </div>
          ))}
        </Section>
      )}
    </article>
  );
}
