import type { ReactNode } from "react";
import { address } from "../../link/link";
import { useRun } from "../../link/run";

interface Props {
  /** With none, the one that is shown. */
  branch?: number;
  beside?: number;
  className?: string;
  children: ReactNode;
}

export function DebriefLink({ branch, beside, className = "", children }: Props) {
  const shown = useRun((run) => run.desk?.branch ?? 0);
  const query = { branch: String(branch ?? shown), ...(beside !== undefined && { beside: String(beside) }) };
  return (
    <a className={`button ${className}`} href={address("debrief", query)} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
