// Takes several lines that are put in at once without the clipboard, as by dictation or a text expander.

import { EditorView } from "@codemirror/view";

/** Left to the browser, they make CodeMirror read the page back, and lose a line end where the drawn lines stop. */
export const dictation = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data?.includes("\n") || view.state.readOnly) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input", scrollIntoView: true });
    return true;
  },
});
