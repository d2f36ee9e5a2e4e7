// The stage, with banners over it.

import "./viewing.css";
import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Fence } from "../controls/Fence";
import { useRun } from "../link/run";
import { Stage } from "../stage/Stage";

export function OutcomeBanner({ children }: { children?: ReactNode }) {
  const outcome = useRun((run) => run.clock?.outcome);
  if (!outcome) return null;
  const isSuccess = outcome === "success";
  return (
    <div className={`banner ${isSuccess ? "is-safe" : "is-danger"}`} role="status">
      {isSuccess ? <CircleCheck /> : <CircleX />}
      <strong>The run has ended in {isSuccess ? "success" : "failure"}</strong>
      {children}
    </div>
  );
}

export function Proscenium({ children }: { children?: ReactNode }) {
  const isLive = useRun((run) => run.clock?.is_live ?? true);
  return (
    <div className={`proscenium ${isLive ? "" : "is-replay"}`}>
      <Fence what="The stage">
        <Stage />
      </Fence>
      <div className="banners">{children}</div>
    </div>
  );
}
