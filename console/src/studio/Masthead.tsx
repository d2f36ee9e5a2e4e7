// The top of the editors: their tabs, undo and redo, and the ways to save and to run.

import { CircleHelp, Play, Redo2, Save, Undo2 } from "lucide-react";
import { IconButton } from "../controls/IconButton";
import { Logo } from "../controls/Logo";
import { TabList } from "../controls/Tabs";
import { unsavedOf, useDocuments } from "./documents";
import { redoAndShow, undoAndShow } from "./keys";
import { ModeSwitch } from "./ModeSwitch";
import { goTo } from "./navigation";
import { run, save, useSaving } from "./saving";
import { useScenarioName } from "./session";
import { useSheets } from "./sheets";
import { TABS, useStudio } from "./tabs";

export function Masthead({ panelId }: { panelId: string }) {
  const name = useScenarioName();
  const tab = useStudio((studio) => studio.tab);
  const done = useDocuments((own) => own.past.at(-1)?.label);
  const undone = useDocuments((own) => own.future.at(-1)?.label);
  const hasUnsaved = useDocuments((own) => unsavedOf(own).length > 0);
  const isSaving = useSaving((own) => own.isSaving);
  return (
    <header className="masthead">
      <Logo />
      <ModeSwitch />
      <h1 className="clipped">{name}</h1>
      <TabList label="Editors" tabs={TABS} chosen={tab} panelId={panelId} onChoose={goTo} />
      <nav className="row">
        <IconButton
          icon={Undo2}
          label={done ? `Undo: ${done}` : "Undo"}
          shortcut="Ctrl+Z"
          disabled={!done}
          onClick={undoAndShow}
        />
        <IconButton
          icon={Redo2}
          label={undone ? `Redo: ${undone}` : "Redo"}
          shortcut="Ctrl+Y"
          disabled={!undone}
          onClick={redoAndShow}
        />
        <button
          type="button"
          className={hasUnsaved ? "has-unsaved" : ""}
          title="Save (Ctrl+S)"
          disabled={isSaving}
          onClick={save}
        >
          <Save />
          Save
        </button>
        <button type="button" className="primary" title="Save, and go to the desk" disabled={isSaving} onClick={run}>
          <Play />
          Run
        </button>
        <IconButton icon={CircleHelp} label="Help" onClick={() => useSheets.setState({ sheet: "help" })} />
      </nav>
    </header>
  );
}
