// A list of any length, of which only the rows in sight are on the page.

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";

interface Props<T> {
  label: string;
  items: readonly T[];
  /** The index of a row to keep in sight, while the pointer is elsewhere. */
  keepsTo?: number;
  children: (item: T) => ReactNode;
}

export function Rows<T>({ label, items, keepsTo, children }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 36,
    overscan: 8,
    useFlushSync: false,
  });
  useEffect(() => {
    if (keepsTo === undefined || keepsTo < 0 || scroller.current?.matches(":hover")) return;
    rows.scrollToIndex(keepsTo, { align: "center" });
  }, [keepsTo, rows]);
  return (
    <div ref={scroller} className="rows">
      <ul aria-label={label} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li key={index} ref={rows.measureElement} data-index={index} style={{ top: start }}>
            {children(items[index] as T)}
          </li>
        ))}
      </ul>
    </div>
  );
}
