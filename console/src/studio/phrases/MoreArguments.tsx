// A button for each thing that the script which a direction calls could still be given.

import { type Setting, useChoices } from "./asking";
import { argumentsLeft } from "./calls";
import { partsOf, type Slot, wordsOf } from "./sentence";

interface Props {
  setting: Setting;
  root: Slot;
  onAdd: (root: Slot) => void;
}

export function MoreArguments({ setting, root, onAdd }: Props) {
  const { answer } = useChoices(setting, root.wanted);
  return argumentsLeft(wordsOf(root), answer ?? []).map((own) => (
    <button
      key={own.name}
      type="button"
      className="small"
      onClick={() => onAdd({ ...root, parts: [...(root.parts ?? []), ...partsOf(own)] })}
    >
      with {own.name} …
    </button>
  ));
}
