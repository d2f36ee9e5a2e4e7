// What can go in one slot: a list of phrases, an input, or both.

import { ArrowRight } from "lucide-react";
import { useCallback, useMemo } from "react";
import { Refusal } from "../../controls/Notices";
import type { Catalogue, Phrase, Wanted } from "../../generated/editing";
import { capitalised, kindInWords, withArticle } from "../../wording";
import { useCatalogue } from "../catalogue";
import { choices, type Setting, useAsked } from "./asking";
import { PhraseList } from "./PhraseList";
import { type Part, partsOf, phraseOf, type Slot } from "./sentence";
import { isTyped, TypedValue } from "./TypedValue";

interface Props {
  setting: Setting;
  slot: Slot;
  /** Those that the line itself gives. */
  names: { name: string; kind: string }[];
  onType: (parts: Part[] | null) => void;
  onChoose: (parts: Part[]) => void;
  /** Another slot is still empty, and submitting the form goes on to it. */
  hasNext: boolean;
}

function promptFor(wanted: Wanted): string {
  switch (wanted.type) {
    case "cue":
      return "What leads on?";
    case "direction":
      return "What happens?";
    case "need":
      return "What does the script need?";
    case "part":
      return "What is this part for?";
    case "whom":
      return "Who?";
    case "thing":
    case "subject":
      return wanted.kind === "Thing" ? "Who or what?" : `Which ${kindInWords(wanted.kind)}?`;
    case "kind":
      return `What kind of ${kindInWords(wanted.of)}?`;
    case "one_of":
      return "Which?";
    case "duration":
      return "How long?";
    case "number":
      return "How much, or how many?";
    case "text":
      return "In what words?";
    case "name":
      return "What is it called from here on?";
    default:
      return `Choose ${withArticle(wanted.type)}`;
  }
}

function namesThatFit(names: Props["names"], wanted: Wanted, catalogue: Catalogue | null): Phrase[] {
  const kind = wanted.type === "whom" ? "Actor" : "kind" in wanted ? wanted.kind : null;
  const isA = (own: string) => catalogue?.kinds.find(({ name }) => name === own)?.lineage.includes(kind ?? "");
  return names
    .filter((own) => isA(own.kind))
    .map((own) => phraseOf("Named in this line", `The ${kindInWords(own.kind)}`, own.name));
}

export function SlotChooser({ setting: { file, text, under }, slot, names, onType, onChoose, hasNext }: Props) {
  const { wanted, offers, extras, admits } = slot;
  const { answer, refusal } = useAsked(
    useCallback(async () => {
      if (wanted.type === "one_of") return offers ?? wanted.choices.map((own) => phraseOf("", null, own));
      return offers ?? (await choices({ file, text, under }, wanted)).filter((own) => admits?.(own) ?? true);
    }, [file, text, under, wanted, offers, admits]),
  );
  const catalogue = useCatalogue();
  const phrases = useMemo(
    () => answer && [...namesThatFit(names, wanted, catalogue), ...(extras ?? []), ...answer],
    [answer, extras, names, wanted, catalogue],
  );
  return (
    <div className="slot-chooser">
      <h3>{slot.offers ? `${capitalised(slot.name)}?` : promptFor(wanted)}</h3>
      {isTyped(slot) && (
        <div className="row">
          <TypedValue slot={slot} onChange={(words) => onType(words === null ? null : [words])} />
          {hasNext && (
            <button type="submit" formNoValidate disabled={!slot.parts}>
              Next <ArrowRight />
            </button>
          )}
        </div>
      )}
      {refusal && <Refusal message={refusal.message} help={refusal.help} />}
      {(!isTyped(slot) || Boolean(phrases?.length)) && (
        <PhraseList
          label={isTyped(slot) ? "Or search the phrases" : "Search the phrases"}
          phrases={phrases}
          takesFocus={!isTyped(slot)}
          onChoose={(phrase) => onChoose(partsOf(phrase))}
        />
      )}
    </div>
  );
}
