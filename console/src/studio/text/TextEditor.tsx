// Any of the scenario's files as text, between the files and outline on one side and the situations on the other.

import "./editor.css";
import "./text.css";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { AlignLeft, Crosshair, Lock, SearchIcon, TextCursorInput } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { complain, confirm } from "../../controls/notify";
import { Tabs } from "../../controls/Tabs";
import { useChecked } from "../checking";
import { named, rewrite, textOf, useDocuments } from "../documents";
import { ProblemWords } from "../ProblemList";
import { RenameDialog } from "../RenameDialog";
import { ask, asRefused } from "../server";
import { useStudio } from "../tabs";
import { correct, problemsIn } from "./diagnostics";
import { Files } from "./Files";
import { goToDefinition } from "./meaning";
import { Outline } from "./Outline";
import { Palette } from "./Palette";
import { Situations } from "./Situations";
import { isPlay } from "./setup";
import { useFileView } from "./view";

const AIDS = ["Situations", "Palette"] as const;

async function format(file: string): Promise<void> {
  const before = textOf(file);
  try {
    const { text } = await ask({ type: "format", file });
    // What has been typed meanwhile is not in the answer.
    if (textOf(file) !== before) return;
    rewrite(`Tidy ${file}`, [{ file, text }]);
    confirm(text === before ? "It is tidy already" : `Tidied ${file}`);
  } catch (fault) {
    complain(asRefused(fault).message, asRefused(fault).help);
  }
}

/** What is wrong with the cursor's line, so that it can be read and mended without a mouse. */
function LineProblem({ view, file, line }: { view: EditorView; file: string; line: number }) {
  useChecked((own) => own.documents);
  const { doc } = view.state;
  const found = problemsIn(file).find(({ from }) => from <= doc.length && doc.lineAt(from).number === line);
  if (!found) return null;
  const { problem, correction } = found;
  const mend = () => {
    const now = problemsIn(file).find((own) => own.problem === problem);
    if (now?.correction) correct(view, now.from, now.to, now.correction);
  };
  return (
    <div className={`problem line-problem ${problem.is_error ? "is-danger" : "is-caution"}`} role="status">
      <ProblemWords problem={problem} />
      {correction && (
        <button type="button" className="small" onClick={mend}>
          Write “{correction}”
        </button>
      )}
    </div>
  );
}

export function TextEditor() {
  const chosen = useStudio((studio) => studio.file);
  const { file, job } = useDocuments(
    useShallow(({ documents }) => {
      const own = named(documents, chosen ?? "") ?? documents.find(({ job }) => job === "play") ?? documents[0];
      return { file: own?.file ?? "", job: own?.job ?? "library" };
    }),
  );
  const parent = useRef<HTMLDivElement>(null);
  const { view, line } = useFileView(parent, file, job);
  const [aid, setAid] = useState<(typeof AIDS)[number]>("Situations");
  const [renamedAt, setRenamedAt] = useState<number | null>(null);

  const cursor = () => view?.state.selection.main.from ?? 0;
  const tools = [
    { icon: SearchIcon, text: "Find", key: "Ctrl+F", isOffered: true, run: () => view && openSearchPanel(view) },
    {
      icon: Crosshair,
      text: "Definition",
      key: "F12",
      isOffered: isPlay(job),
      run: () => goToDefinition(file, cursor()),
    },
    { icon: TextCursorInput, text: "Rename", key: "F2", isOffered: job === "play", run: () => setRenamedAt(cursor()) },
    { icon: AlignLeft, text: "Tidy", key: "F4", isOffered: job === "play", run: () => format(file) },
  ].filter((own) => own.isOffered);
  // The browser's own search would find only the lines in sight.
  const press = useEffectEvent((event: KeyboardEvent) => {
    const key = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toUpperCase()}` : event.key;
    const tool = tools.find((own) => own.key === key);
    if (!tool || event.altKey || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    tool.run();
  });
  useEffect(() => {
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  return (
    <div className="text-editor">
      <aside aria-label="Files and outline">
        <Files shown={file} />
        {isPlay(job) && <Outline file={file} line={line} />}
      </aside>
      <main>
        <div className="toolbar">
          <h2 className="clipped">{file}</h2>
          {job === "library" && (
            <span className="badge">
              <Lock />A library cannot be edited
            </span>
          )}
          <span className="toolbar-gap" />
          {tools.map(({ icon: Icon, text, key, run }) => (
            <button key={text} type="button" className="quiet" title={`${text} (${key})`} onClick={run}>
              <Icon />
              {text}
            </button>
          ))}
        </div>
        <div ref={parent} className="text-view" />
        {view && <LineProblem view={view} file={file} line={line} />}
      </main>
      <aside aria-label="Situations and palette">
        <Tabs label="Aids" tabs={AIDS} chosen={aid} onChoose={setAid}>
          {aid === "Situations" && <Situations file={job === "play" ? file : null} />}
          {aid === "Palette" && <Palette view={job === "play" ? view : null} file={file} line={line} />}
        </Tabs>
      </aside>
      {renamedAt !== null && <RenameDialog file={file} at={renamedAt} onClose={() => setRenamedAt(null)} />}
    </div>
  );
}
