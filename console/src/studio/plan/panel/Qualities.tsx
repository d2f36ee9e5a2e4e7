// The qualities that the selected features have in common, each with a control that sets it on them all.

import { useId, useState } from "react";
import type { Quality } from "../../../generated/editing";
import { capitalised, squash } from "../../../wording";
import { useCatalogue } from "../../catalogue";
import { annotate } from "../altering";
import { type Drawing, useDrawing } from "../drawing";
import { isObject, type Json } from "../model/json";
import { lineageOf, qualitiesOf } from "../model/kinds";
import type { Piece } from "../model/storey";
import { Field, Typed } from "./Field";

const MOST_OFFERED = 300;
/** Trainers seldom set the qualities that these kinds declare, or these others. */
const GENERAL_KINDS = ["Thing", "Place", "Room", "Item"];
const SELDOM_SET = ["openable", "key", "height", "lift speed"];
/** The catalogue does not give them. */
const UNITS = [
  [/^(closes after|sounds for)$/, "s"],
  [/^(width|length|height|thickness|earshot|apparent size)$/, "m"],
  [/^(bearing|one way)$/, "°"],
] as const;
const FLAGS = new Map([
  ...["true", "y", "1"].map((own) => [own, "yes"] as const),
  ...["false", "n", "0"].map((own) => [own, "no"] as const),
]);

/** As the plan spells it elsewhere, or else like `to_level`. */
function keyFor({ plan }: Drawing, { name }: Quality): string {
  const properties = plan.features.find((own) => own.properties.has(squash(name)))?.value.properties;
  const keys = Object.keys(isObject(properties) ? properties : {});
  return keys.find((own) => squash(own) === squash(name)) ?? name.replaceAll(" ", "_");
}

const isFlag = ({ takes }: Quality) => takes.type === "one_of" && takes.choices.toSorted().join() === "no,yes";

/** A number with its unit stays as it was typed, since the engine reads those too. */
function valueFor(quality: Quality, text: string): Json | undefined {
  if (text === "") return undefined;
  if (isFlag(quality)) return text === "yes";
  return quality.takes.type === "number" && /^-?\d*[.,]?\d+$/.test(text) ? Number(text.replace(",", ".")) : text;
}

function Control({ id, quality, pieces }: { id: string; quality: Quality; pieces: Piece[] }) {
  const drawing = useDrawing();
  const listId = useId();
  const { takes } = quality;
  const values = new Set(pieces.map((own) => own.properties.get(squash(quality.name)) ?? ""));
  const isMixed = values.size > 1;
  const [text = ""] = isMixed ? [] : values;
  const set = (own: string) => annotate(drawing, pieces, { [keyFor(drawing, quality)]: valueFor(quality, own) });
  if (takes.type === "one_of") {
    const lower = text.toLowerCase();
    const chosen =
      (isFlag(quality) && FLAGS.get(lower)) || takes.choices.find((own) => own.toLowerCase() === lower) || text;
    return (
      <select id={id} value={isMixed ? "?" : chosen} onChange={({ target }) => set(target.value)}>
        {isMixed && (
          <option value="?" disabled>
            Various
          </option>
        )}
        {[...new Set(["", ...takes.choices, chosen])].map((own) => (
          <option key={own} value={own}>
            {capitalised(own) || "As usual"}
          </option>
        ))}
      </select>
    );
  }
  const placeholder = isMixed ? "Various" : takes.type === "number" ? "As usual" : "None";
  if (takes.type !== "thing") {
    const unit = /[a-z%]/i.test(text) ? undefined : UNITS.find(([words]) => words.test(quality.name))?.[1];
    return (
      <span className="plan-measured" data-unit={unit}>
        <Typed id={id} value={text} placeholder={placeholder} onCommit={set} />
      </span>
    );
  }
  const fits = ({ name, kind }: { name: string; kind: string }) =>
    name !== "" && (takes.kind === "Thing" || lineageOf(drawing.kinds, kind).includes(takes.kind));
  const names = new Set([...drawing.plan.features, ...drawing.people].filter(fits).map((own) => own.name));
  return (
    <>
      <Typed id={id} list={listId} value={text} placeholder={placeholder} onCommit={set} />
      <datalist id={listId}>
        {[...names].slice(0, MOST_OFFERED).map((own) => (
          <option key={own} value={own} />
        ))}
      </datalist>
    </>
  );
}

export function Qualities({ pieces }: { pieces: Piece[] }) {
  const { kinds } = useDrawing();
  const entries = useCatalogue()?.entries ?? [];
  const sorts = new Map(pieces.map((own) => [`${own.role} ${own.kind}`, own]));
  const [first = [], ...others] = [...sorts.values()].map((own) => qualitiesOf(kinds, own.role, own.kind));
  const shared = first.filter(({ name }) => others.every((own) => own.some((other) => other.name === name)));
  // Not those that are set later, which would lose the focus in changing places.
  const [setAtFirst] = useState(() => new Set(pieces.flatMap((own) => [...own.properties.keys()])));
  const isTucked = ({ name, of }: Quality) =>
    (GENERAL_KINDS.includes(of) || SELDOM_SET.includes(name)) && !setAtFirst.has(squash(name));
  const fields = (qualities: Quality[]) =>
    qualities.map((quality) => (
      <Field
        key={quality.name}
        label={capitalised(quality.name)}
        hint={entries.find((own) => own.sort === "quality" && own.name === quality.name)?.comment ?? undefined}
      >
        {(id) => <Control id={id} quality={quality} pieces={pieces} />}
      </Field>
    ));
  const more = shared.filter(isTucked);
  return (
    <>
      {fields(shared.filter((own) => !isTucked(own)))}
      {more.length > 0 && (
        <details>
          <summary>More qualities</summary>
          {fields(more)}
        </details>
      )}
    </>
  );
}
