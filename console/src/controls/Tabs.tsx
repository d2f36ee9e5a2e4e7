// A row of tabs, and the panel of the one that is chosen.

import { type KeyboardEvent, type ReactNode, useId } from "react";

interface Props<T extends string> {
  label: string;
  tabs: readonly T[];
  chosen: T;
  onChoose: (tab: T) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function TabList<T extends string>({ label, tabs, chosen, onChoose, panelId }: Props<T> & { panelId: string }) {
  const move = (event: KeyboardEvent<HTMLElement>) => {
    const step = STEPS[event.key];
    if (!step) return;
    const index = (tabs.indexOf(chosen) + step + tabs.length) % tabs.length;
    onChoose(tabs[index] as T);
    (event.currentTarget.children[index] as HTMLElement).focus();
  };
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          aria-selected={tab === chosen}
          aria-controls={panelId}
          tabIndex={tab === chosen ? 0 : -1}
          onClick={() => onChoose(tab)}
        >
          {tab}
        </button>
      ))}
    </div>
  );
}

export function Tabs<T extends string>({ children, ...list }: Props<T> & { children: ReactNode }) {
  const id = useId();
  return (
    <>
      <TabList {...list} panelId={id} />
      <div key={list.chosen} id={id} className="tab-panel" role="tabpanel" aria-label={list.chosen}>
        {children}
      </div>
    </>
  );
}
