// The options of a menu of where an edge can lead.

import { keyed } from "../../controls/keyed";
import { capitalised } from "../../wording";
import { ENDINGS, isCalled, type Scene, type Script } from "./scripts";

export const ENDING_WORDS: Record<string, string> = {
  success: "The script succeeds",
  fail: "The script fails",
  end: "This branch ends",
};

/** The target as its scene's own line has it, which is the value of its option. */
export function targetOf({ scenes }: Script, to: string): string {
  return scenes.find((own) => isCalled(own, to))?.name ?? to;
}

export function isTarget({ scenes }: Script, to: string): boolean {
  return ENDINGS.includes(to) || scenes.some((own) => isCalled(own, to));
}

export function Targets({ scenes }: { scenes: Scene[] }) {
  return (
    <>
      <optgroup label="Scenes">
        {keyed(scenes, (own) => own.name).map(([key, { name }]) => (
          <option key={key} value={name}>
            {capitalised(name)}
          </option>
        ))}
      </optgroup>
      <optgroup label="Endings">
        {ENDINGS.filter((name) => !scenes.some((own) => isCalled(own, name))).map((name) => (
          <option key={name} value={name}>
            {capitalised(name)}
          </option>
        ))}
      </optgroup>
    </>
  );
}
