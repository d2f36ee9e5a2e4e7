// The situations that the director watches, and the way to add one.

import { Plus } from "lucide-react";
import { memo, useState } from "react";
import { Rows } from "../../controls/Rows";
import { counted } from "../../wording";
import { useCatalogue } from "../catalogue";
import { useDocuments } from "../documents";
import { reveal } from "../navigation";
import { SituationDialog } from "./SituationDialog";

/** A new one goes into `file` or, with none, into the first that can have it. */
export const Situations = memo(function Situations({ file }: { file: string | null }) {
  const first = useDocuments(({ documents }) => documents.find((own) => own.job === "play")?.file);
  const [isAdding, setAdding] = useState(false);
  const situations = (useCatalogue()?.entries ?? [])
    .filter((own) => own.sort === "situation")
    .toSorted((a, b) => Number(a.is_library) - Number(b.is_library));
  return (
    <div className="rows-with-tools">
      <p className="muted">A situation is something that the director watches for. Scenes can wait on it.</p>
      <button type="button" onClick={() => setAdding(true)}>
        <Plus />
        Add a situation
      </button>
      <Rows label="Situations" items={situations}>
        {({ name, place, comment, mentions, is_library }) => (
          <button
            type="button"
            className="listed situation"
            title={comment ?? undefined}
            onClick={() => place && reveal(place)}
          >
            <span>{name}</span>
            <span className="muted">
              {is_library ? "From a library" : place?.file} · {counted(mentions.length, "use")}
            </span>
          </button>
        )}
      </Rows>
      {isAdding && <SituationDialog file={file ?? first ?? "situations.play"} onClose={() => setAdding(false)} />}
    </div>
  );
});
