// The switch between directing a run and editing its scenario.

import { Segments } from "../controls/Segments";
import { unsavedOf, useDocuments } from "./documents";
import { useSession } from "./session";
import { useStudio } from "./tabs";

export function ModeSwitch() {
  const { folder, isRunning } = useSession();
  const isEditing = useStudio((studio) => studio.isEditing);
  const hasUnsaved = useDocuments((own) => unsavedOf(own).length > 0);
  if (folder === null) return null;
  const directing = isRunning ? "The desk, where the run is" : "Nothing runs yet. Press Run";
  const editing = hasUnsaved ? "The run does not have your unsaved changes" : "Change the plan, the cast or the script";
  return (
    <div className={`mode-switch ${hasUnsaved && !isEditing ? "has-unsaved" : ""}`}>
      <Segments
        label="Direct or edit"
        segments={[
          { value: "direct", text: "Direct", hint: directing, isDisabled: !isRunning },
          { value: "edit", text: "Edit", hint: editing },
        ]}
        chosen={isEditing ? "edit" : "direct"}
        onChoose={(mode) => useStudio.setState({ isEditing: mode === "edit", revealed: null })}
      />
    </div>
  );
}
