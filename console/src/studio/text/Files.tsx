// The scenario's files and those of its libraries, and a way to add one.

import { Plus } from "lucide-react";
import { type FormEvent, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { Dialog } from "../../controls/Dialog";
import { IconButton } from "../../controls/IconButton";
import { Refusal } from "../../controls/Notices";
import { Section } from "../../controls/Section";
import type { Job } from "../../generated/editing";
import { capitalised } from "../../wording";
import { useChecked } from "../checking";
import { named, rewrite, textOf, unsavedOf, useDocuments } from "../documents";
import { placeAt, revealText, useStudio } from "../navigation";
import { ProblemIcon } from "../ProblemList";

function useFiles(...jobs: Job[]): string[] {
  return useDocuments(
    useShallow(({ documents }) => jobs.flatMap((job) => documents.flatMap((own) => (own.job === job ? own.file : [])))),
  );
}

function Entry({ file, shown }: { file: string; shown: string }) {
  const isUnsaved = useDocuments((own) => named(unsavedOf(own), file) !== undefined);
  const hasError = useChecked(({ problems }) => problems.some((own) => own.is_error && own.file === file));
  return (
    <li>
      <button
        type="button"
        className="listed"
        aria-current={file === shown}
        onClick={() => useStudio.setState({ file, revealed: null })}
      >
        <span className="clipped grows">{file}</span>
        {hasError && <ProblemIcon isError />}
        {isUnsaved && <span className="unsaved-dot" role="img" aria-label="Not saved" title="Not saved" />}
      </button>
    </li>
  );
}

function NewFileDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("");
  const [fault, setFault] = useState<string | null>(null);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const stem = name.trim().replace(/\.play$/i, "");
    const file = `${stem}.play`;
    if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]*$/u.test(stem)) return setFault("use letters, figures, spaces and hyphens");
    if (useDocuments.getState().documents.some((own) => own.file.toLowerCase() === file.toLowerCase()))
      return setFault(`there is already a file called ${file}`);
    rewrite(`Add ${file}`, [{ file, text: `# ${capitalised(stem)}.\n\n` }]);
    onClose();
    revealText(placeAt(file, textOf(file).length));
  };
  return (
    <Dialog title="A new file" onClose={onClose}>
      <form className="row" onSubmit={submit}>
        <input
          className="grows"
          aria-label="Name of the file"
          placeholder="porters"
          data-first
          required
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <code>.play</code>
        <button type="submit" className="primary">
          Add
        </button>
      </form>
      {fault && <Refusal message={fault} help={null} />}
    </Dialog>
  );
}

export function Files({ shown }: { shown: string }) {
  const [own, libraries] = [useFiles("play", "manifest", "cast", "plan"), useFiles("library")];
  const [isAdding, setAdding] = useState(false);
  const list = (files: string[]) => (
    <ul>
      {files.map((file) => (
        <Entry key={file} file={file} shown={shown} />
      ))}
    </ul>
  );
  const add = <IconButton icon={Plus} label="Add a file" className="quiet small" onClick={() => setAdding(true)} />;
  return (
    <div className="text-files">
      <Section title="Files" aside={add}>
        {list(own)}
      </Section>
      <details open={libraries.includes(shown)}>
        <summary>Libraries</summary>
        {list(libraries)}
      </details>
      {isAdding && <NewFileDialog onClose={() => setAdding(false)} />}
    </div>
  );
}
