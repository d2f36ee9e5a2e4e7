// A thing's qualities, each with a control that sets it.

import { useId, useState } from "react";
import { act } from "../../controls/notify";
import type { Quality, Value } from "../../generated/protocol";
import { useRun } from "../../link/run";
import { isA, useFigures, useThings } from "../../viewing/roster";
import { capitalised } from "../../wording";

const MOST_OFFERED = 300;

interface Props {
  id: string;
  quality: Quality;
  set: (value: Value) => Promise<unknown>;
}

/** Each change is an event of the run, so it is set on letting go and not all along the way. */
function Share({ id, quality: { value, is_derived }, set }: Props) {
  const [draft, setDraft] = useState<number | null>(null);
  const percent = draft ?? Math.round(100 * (value.type === "number" ? value.value : 0));
  const letGo = async () => {
    if (draft === null) return;
    await set({ type: "number", value: draft / 100 });
    setDraft((now) => (now === draft ? null : now));
  };
  return (
    <span className="row share">
      {is_derived ? (
        <progress id={id} max={100} value={percent} />
      ) : (
        <input
          id={id}
          type="range"
          value={percent}
          onChange={({ target }) => setDraft(target.valueAsNumber)}
          onPointerUp={letGo}
          onKeyUp={letGo}
          onBlur={letGo}
        />
      )}
      <span>{percent}%</span>
    </span>
  );
}

function Typed({ id, quality: { value, text, sort }, set }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const finish = async (field: HTMLInputElement) => {
    if (draft === null || !field.reportValidity()) return;
    setDraft(null);
    if (draft === "") await set({ type: "nothing" });
    else await set(sort.type === "number" ? { type: "number", value: Number(draft) } : { type: "text", value: draft });
  };
  const range = sort.type === "number" && { step: "any", min: sort.least ?? undefined, max: sort.most ?? undefined };
  return (
    <input
      id={id}
      type={sort.type}
      {...range}
      placeholder="none"
      value={draft ?? (value.type === "nothing" ? "" : text)}
      onChange={({ target }) => setDraft(target.value)}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && finish(currentTarget)}
      onBlur={({ target }) => finish(target)}
    />
  );
}

function OneOfKind({ id, quality: { value, text }, set, kind }: Props & { kind: string }) {
  const held = value.type === "thing" ? value.value : "";
  const others = [...useFigures(), ...useThings()].filter((own) => own.id !== held && isA(own.kind, kind));
  const choose = (chosen: string) => set(chosen ? { type: "thing", value: Number(chosen) } : { type: "nothing" });
  return (
    <select id={id} value={held} onChange={({ target }) => choose(target.value)}>
      <option value="">none</option>
      {held !== "" && <option value={held}>{text}</option>}
      {others.slice(0, MOST_OFFERED).map((own) => (
        <option key={own.id} value={own.id}>
          {own.name}
        </option>
      ))}
    </select>
  );
}

function Control(props: Props) {
  const { id, quality, set } = props;
  const { sort, value, text } = quality;
  if (quality.is_moderator) return <Share {...props} />;
  if (quality.is_derived) return <output id={id}>{text}</output>;
  if (sort.type === "thing") return <OneOfKind {...props} kind={sort.kind} />;
  if (sort.type === "flag") {
    const holds = value.type === "flag" && value.value;
    return <input id={id} type="checkbox" checked={holds} onChange={() => set({ type: "flag", value: !holds })} />;
  }
  if (sort.type !== "choice") return <Typed {...props} />;
  return (
    <select id={id} value={text} onChange={({ target }) => set({ type: "text", value: target.value })}>
      {[...new Set([...sort.choices, text])].map((own) => (
        <option key={own}>{own}</option>
      ))}
    </select>
  );
}

export function Qualities({ thing, qualities }: { thing: number; qualities: Quality[] }) {
  const prefix = useId();
  const isLive = useRun((run) => run.clock?.is_live);
  return (
    <fieldset className="qualities" disabled={!isLive}>
      {qualities.map((quality, index) => (
        <div key={quality.name} className={quality.is_unusual ? "is-unusual" : ""}>
          <label htmlFor={prefix + index}>{capitalised(quality.name)}</label>
          <Control
            id={prefix + index}
            quality={quality}
            set={(value) => act({ type: "set", thing, quality: quality.name, value })}
          />
        </div>
      ))}
    </fieldset>
  );
}
