// What the selected features are, and the controls that change it.

import { Copy, Trash2 } from "lucide-react";
import { IconButton } from "../../../controls/IconButton";
import { capitalised, squash } from "../../../wording";
import { duplicate } from "../adding";
import { classify, remove, rename } from "../altering";
import { useDrawing } from "../drawing";
import { emblemOf } from "../emblems";
import type { Form } from "../model/geometry";
import { keyOf, membersOf, valueAt, valueIn } from "../model/json";
import { classesFor, isGate, type Kinds, type Role, roleOf } from "../model/kinds";
import type { Piece } from "../model/storey";
import { called } from "../names";
import { Corners, GapWidth, Sides } from "./Dimensions";
import { Field, KindChoice } from "./Field";
import { Levels } from "./Levels";
import { NameField } from "./NameField";
import { Qualities } from "./Qualities";
import { WarningNotes } from "./Warnings";

const HEADINGS: [string, Role[]][] = [
  ["Rooms", ["room", "floor"]],
  ["Between levels", ["stairs", "lift", "link"]],
  ["Zones", ["zone", "refuge"]],
  ["Solid", ["solid", "wall"]],
  ["Gaps", ["door", "opening", "exit"]],
  ["", ["line", "thing"]],
];
const USUAL_KINDS: Record<Form, string> = { polygon: "Room", line: "", point: "Thing" };

function groupsFor(kinds: Kinds, form: Form): Record<string, string[]> {
  const all = classesFor(kinds, form);
  const groups = HEADINGS.map(
    ([heading, roles]) => [heading, all.filter((own) => roles.includes(roleOf(kinds, form, own)))] as const,
  );
  return Object.fromEntries(groups.filter(([, own]) => own.length > 0));
}

/** Just inside its quotes. */
function offsetOfName({ node }: Piece): number {
  const member = membersOf(valueAt(node, "properties")).find((own) => squash(keyOf(own)) === "name");
  return member ? valueIn(member).offset + 1 : node.offset;
}

export function FeatureInspector({ pieces }: { pieces: [Piece, ...Piece[]] }) {
  const drawing = useDrawing();
  const { kinds, plan, file, warnings } = drawing;
  const [first] = pieces;
  const only = pieces.length === 1 ? first : null;
  const isShaped = !plan.isInDegrees;
  const kind = pieces.every((own) => squash(own.kind) === squash(first.kind))
    ? first.kind || USUAL_KINDS[first.form]
    : "";
  const Emblem = emblemOf(kinds, first);
  return (
    <>
      <header className="row">
        {only && <Emblem />}
        <h2 className="grows clipped">{capitalised(called(pieces))}</h2>
        <IconButton
          icon={Copy}
          label="Duplicate"
          shortcut="Ctrl+D"
          disabled={!isShaped}
          onClick={() => duplicate(drawing, pieces)}
        />
        <IconButton icon={Trash2} label="Delete" shortcut="Del" onClick={() => remove(drawing, pieces)} />
      </header>
      {only && (
        <NameField
          name={only.name}
          file={file}
          at={offsetOfName(only)}
          onRename={(own) => rename(drawing, only, own)}
        />
      )}
      {pieces.every((own) => own.form === first.form) && (
        <Field label="Kind">
          {(id) => (
            <KindChoice
              id={id}
              value={kind}
              groups={groupsFor(kinds, first.form)}
              onChoose={(own) => classify(drawing, pieces, own)}
            />
          )}
        </Field>
      )}
      {only && (
        <WarningNotes warnings={warnings.filter((own) => own.features.some(({ index }) => index === only.index))} />
      )}
      {isShaped && pieces.every((own) => isGate(own.role)) && <GapWidth pieces={pieces} />}
      {isShaped && only && <Sides piece={only} />}
      <Levels pieces={pieces} />
      <Qualities pieces={pieces} />
      {isShaped && only && <Corners piece={only} />}
    </>
  );
}
