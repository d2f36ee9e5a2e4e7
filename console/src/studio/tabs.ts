// Which editor is in sight, and at what.

import { create } from "zustand";
import type { Job, Place } from "../generated/editing";

export const TABS = ["Plan", "Cast", "Script", "Parts", "Text", "Browse"] as const;
export type Tab = (typeof TABS)[number];

export const EDITORS: Record<Job, Tab> = {
  plan: "Plan",
  cast: "Cast",
  manifest: "Text",
  play: "Text",
  library: "Text",
};

export interface Studio {
  /** Otherwise the desk is shown. */
  isEditing: boolean;
  tab: Tab;
  /** The editor whose file it is selects it. It is forgotten when another tab is chosen. */
  revealed: Place | null;
  /** That which the Text tab shows. */
  file: string | null;
}

export const useStudio = create<Studio>(() => ({ isEditing: false, tab: "Plan", revealed: null, file: null }));
