// A layer that is slid and stretched as a picture while the camera moves, and is painted afresh once it rests.

import { createContext, type ReactNode, use, useEffect, useMemo, useState } from "react";
import { type Camera, toScreen, useCamera } from "../camera";
import { minus, times } from "../model/geometry";

/** How much is painted beyond each edge, as a share of the sheet's longer side. */
const SPARE = 0.25;
const MOST_STRETCH = 1.6;
const REST_MS = 120;

const Painted = createContext<Camera>(useCamera.getState());

/** The camera by which to draw within the layer. */
export function usePainted(): Camera {
  return use(Painted);
}

export function Gliding({ children }: { children: ReactNode }) {
  const live = useCamera();
  const [painted, setPainted] = useState(live);
  useEffect(() => {
    const timer = setTimeout(setPainted, REST_MS, live);
    return () => clearTimeout(timer);
  }, [live]);
  const [x, y] = minus(toScreen(live, painted.centre), times(live.size, 0.5));
  const stretch = live.pxPerM / painted.pxPerM;
  const spare = stretch * (0.5 + SPARE) - 0.5;
  const covers = Math.abs(x) <= spare * live.size[0] && Math.abs(y) <= spare * live.size[1];
  if (painted !== live && (!covers || stretch > MOST_STRETCH || live.size !== painted.size)) setPainted(live);

  // Whole pixels keep it sharp.
  const sparePx = Math.round(SPARE * Math.max(...painted.size));
  const wide = useMemo(
    (): Camera => ({ ...painted, size: [painted.size[0] + 2 * sparePx, painted.size[1] + 2 * sparePx] }),
    [painted, sparePx],
  );
  return (
    <div className="plan-gliding" style={{ inset: -sparePx, transform: `translate(${x}px, ${y}px) scale(${stretch})` }}>
      <Painted value={wide}>{children}</Painted>
    </div>
  );
}
