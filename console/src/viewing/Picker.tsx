// Has the user point out one thing, on the stage or in a list.

import { MousePointerClick } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { useView } from "../stage/view";
import { Finder } from "./Finder";
import { isA, useFigures, useThings } from "./roster";

interface Props {
  prompt: string;
  kind: string;
  /** One that is not offered, such as the player's own character. */
  except?: number;
  onPick: (id: number) => void;
  onCancel: () => void;
  children?: ReactNode;
}

export function Picker({ prompt, kind, except, onPick, onCancel, children }: Props) {
  const [figures, things] = [useFigures(), useThings()];
  const fitting = useMemo(
    () => [...figures, ...things].filter((own) => own.id !== except && isA(own.kind, kind)),
    [figures, things, kind, except],
  );
  const pick = useEffectEvent(onPick);
  useEffect(() => {
    useView.setState({ picking: { fits: new Set(fitting.map((own) => own.id)), pick: (id) => pick(id) } });
  }, [fitting]);

  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // On a touch screen, the focus would bring up a keyboard over the stage.
    if (!matchMedia("(pointer: coarse)").matches) field.current?.focus();
    return () => useView.setState({ picking: null });
  }, []);

  return (
    <section className="picker" aria-label={prompt}>
      <header className="is-accent">
        <h2>{prompt}</h2>
        <p className="row">
          <MousePointerClick />
          <span className="grows">Click it on the stage, or choose below.</span>
          <button type="button" className="small" onClick={onCancel}>
            Cancel
          </button>
        </p>
      </header>
      {children}
      <Finder label="Find it by name" listed={fitting} field={field} onChoose={onPick} />
    </section>
  );
}
