// Chooses the kind of character or thing that the trainer adds.

import { type ComponentProps, useState } from "react";
import { useRun } from "../../link/run";
import { capitalised, kindInWords } from "../../wording";
import { useCreatable } from "./deeds";

/** The kind of the first in the cast is a likelier wish than the first that the libraries declare. */
export function useKindToAdd(): [string, (kind: string) => void] {
  const creatable = useCreatable();
  return useState(() => {
    const first = useRun.getState().cast.values().next().value?.kind;
    return (creatable.find((own) => own.name === first) ?? creatable[0])?.name ?? "";
  });
}

export function KindSelect(props: ComponentProps<"select">) {
  const kinds = useCreatable().toSorted((a, b) => a.name.localeCompare(b.name));
  const options = (isActor: boolean) =>
    kinds
      .filter((own) => own.lineage.includes("Actor") === isActor)
      .map(({ name }) => (
        <option key={name} value={name}>
          {capitalised(kindInWords(name))}
        </option>
      ));
  return (
    <select aria-label="What to add" {...props}>
      <optgroup label="Characters">{options(true)}</optgroup>
      <optgroup label="Things">{options(false)}</optgroup>
    </select>
  );
}
