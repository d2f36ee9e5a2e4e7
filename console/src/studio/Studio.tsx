// The editors, one at a time, between their masthead and what is wrong with the scenario.

import "./studio.css";
import { FileDiff } from "lucide-react";
import { type ComponentType, useEffect, useId } from "react";
import { Fence } from "../controls/Fence";
import { Browser } from "./browse/Browser";
import { ConflictDialog } from "./ConflictDialog";
import { CastEditor } from "./cast/CastEditor";
import { watchProblems } from "./checking";
import { useConflicts } from "./disk";
import { useStudioKeys } from "./keys";
import { Masthead } from "./Masthead";
import { ProblemList } from "./ProblemList";
import { PartsEditor } from "./parts/PartsEditor";
import { PlanEditor } from "./plan/PlanEditor";
import { StatusBar } from "./StatusBar";
import { StudioHelp } from "./StudioHelp";
import { watchDisk } from "./saving";
import { ScriptEditor } from "./script/ScriptEditor";
import { useSheets } from "./sheets";
import { type Tab, useStudio } from "./tabs";
import { TextEditor } from "./text/TextEditor";
import { UnsavedDialog } from "./UnsavedDialog";

const EDITORS: Record<Tab, ComponentType> = {
  Plan: PlanEditor,
  Cast: CastEditor,
  Script: ScriptEditor,
  Parts: PartsEditor,
  Text: TextEditor,
  Browse: Browser,
};
const SHEETS = { conflict: ConflictDialog, unsaved: UnsavedDialog, help: StudioHelp };

/** It is no dialog, which would take the keys from someone who is typing. */
function ConflictBanner() {
  const files = useConflicts(({ conflicts }) => conflicts.map((own) => own.file).join(", "));
  if (!files) return null;
  return (
    <div className="conflict-banner row is-caution" role="alert">
      <FileDiff />
      <p>
        <strong>{files}</strong> changed on disk while you were editing.
      </p>
      <button type="button" className="small" onClick={() => useSheets.setState({ sheet: "conflict" })}>
        Compare and choose
      </button>
    </div>
  );
}

export function Studio() {
  const tab = useStudio((studio) => studio.tab);
  const { sheet, showsProblems } = useSheets();
  const panelId = useId();
  useStudioKeys();
  useEffect(watchProblems, []);
  useEffect(watchDisk, []);

  const [Editor, Sheet] = [EDITORS[tab], sheet && SHEETS[sheet]];
  return (
    <div className="studio">
      <Masthead panelId={panelId} />
      <ConflictBanner />
      <div key={tab} id={panelId} className="studio-editor" role="tabpanel" aria-label={tab}>
        <Fence what="This editor">
          <Editor />
        </Fence>
      </div>
      {showsProblems && <ProblemList />}
      <StatusBar />
      {Sheet && <Sheet />}
    </div>
  );
}
