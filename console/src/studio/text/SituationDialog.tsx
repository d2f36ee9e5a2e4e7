// Adds a situation: first its phrase and its slots, and then its condition.

import { Plus, X } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { IconButton } from "../../controls/IconButton";
import { kindInWords } from "../../wording";
import { useCatalogue } from "../catalogue";
import { rewrite, useText } from "../documents";
import { revealLine } from "../navigation";
import { PhraseDialog } from "../phrases/PhraseDialog";
import { slotFor } from "../phrases/sentence";
import { useVerdict, Verdict } from "../phrases/Verdict";
import { headOf, isPhraseOf, type Slot, withSituation } from "./situation";

const TITLE = "Add a situation";
const nameFor = (kind: string) => kindInWords(kind).split(" ").at(-1) ?? "";
let lastId = 0;

function Slots({ slots, onChange }: { slots: Map<number, Slot>; onChange: (slots: Map<number, Slot>) => void }) {
  const kinds = (useCatalogue()?.kinds.map((own) => own.name) ?? ["Room"]).toSorted();
  const set = (id: number, slot: Slot) => onChange(new Map(slots).set(id, slot));
  return (
    <fieldset>
      <legend>Slots</legend>
      <p className="muted">
        A word of the phrase can stand for any thing of a kind. It is then watched for each of them.
      </p>
      {[...slots].map(([id, { name, kind }]) => (
        <div key={id} className="row">
          <input
            aria-label="The slot's word"
            required
            pattern="\p{L}[\p{L}\p{N}]*"
            title="One word"
            value={name}
            onChange={({ target }) => set(id, { name: target.value, kind })}
          />
          stands for any
          <select
            aria-label="The slot's kind"
            className="grows"
            value={kind}
            onChange={({ target: { value } }) =>
              set(id, { name: name === nameFor(kind) ? nameFor(value) : name, kind: value })
            }
          >
            {kinds.map((own) => (
              <option key={own}>{own}</option>
            ))}
          </select>
          <IconButton
            icon={X}
            label={`Remove the slot ${name}`}
            onClick={() => onChange(new Map([...slots].filter(([own]) => own !== id)))}
          />
        </div>
      ))}
      <button type="button" className="small" onClick={() => set(++lastId, { name: "room", kind: "Room" })}>
        <Plus />
        Add a slot
      </button>
    </fieldset>
  );
}

export function SituationDialog({ file, onClose }: { file: string; onClose: () => void }) {
  const text = useText(file);
  const [phrase, setPhrase] = useState("");
  const [slots, setSlots] = useState(new Map<number, Slot>());
  const [isBroadcast, setBroadcast] = useState(false);
  const [isNamed, setNamed] = useState(false);
  const head = headOf(phrase, [...slots.values()], isBroadcast);
  const bare = phrase.trim() ? withSituation(text, head) : null;
  const verdict = useVerdict(file, bare?.text ?? null);

  if (isNamed) {
    // Its slots are offered only once it has a condition.
    const open = withSituation(text, `${head}:\n    the time > 0`);
    const write = (condition: string) => {
      const own = withSituation(text, `${head}:\n    ${condition}`);
      return { ...own, line: own.line + 1 };
    };
    return (
      <PhraseDialog
        title={`Add the ${head}`}
        action="Add"
        setting={{ file, text: open.text, under: open.line }}
        start={{ ...slotFor("when it holds", { type: "condition" }), admits: (own) => !isPhraseOf(head, own) }}
        write={write}
        onWritten={({ line }) => revealLine(file, line)}
        onClose={onClose}
      />
    );
  }

  const goOn = (event: FormEvent) => {
    event.preventDefault();
    setNamed(true);
  };
  const addBare = () => {
    if (!bare) return;
    rewrite(TITLE, [{ file, text: bare.text }]);
    onClose();
    revealLine(file, bare.line);
  };
  return (
    <Dialog title={TITLE} onClose={onClose}>
      <form className="situation-form" onSubmit={goOn}>
        <label className="labelled">
          <span>Phrase</span>
          <input
            data-first
            required
            autoComplete="off"
            placeholder="crowding in room"
            value={phrase}
            onChange={({ target }) => setPhrase(target.value)}
          />
        </label>
        <Slots slots={slots} onChange={setSlots} />
        <label className="row">
          <input type="checkbox" checked={isBroadcast} onChange={({ target }) => setBroadcast(target.checked)} />
          Everyone knows of it at once
        </label>
        {bare && <pre>{head}</pre>}
        {bare && verdict.answer?.length !== 0 && <Verdict verdict={verdict} />}
        <footer className="row">
          <span className="grows" />
          <button type="button" title="It holds once a scene asserts it" disabled={!bare} onClick={addBare}>
            Add it with no condition
          </button>
          <button type="submit" className="primary" disabled={!bare}>
            Choose its condition
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
