// The foot of the editors: how many problems there are, and what is not saved.

import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, TriangleAlert, Unplug } from "lucide-react";
import { capitalised, counted } from "../wording";
import { useChecked } from "./checking";
import { unsavedOf, useDocuments } from "./documents";
import { useSaving } from "./saving";
import { useSheets } from "./sheets";

function Tally() {
  const { problems, documents, refusal } = useChecked();
  const isOpen = useSheets((own) => own.showsProblems);
  if (refusal) {
    return (
      <p className="badge is-danger" role="alert">
        <Unplug />
        {capitalised(refusal.message)}
        {refusal.help && `: ${refusal.help}`}
      </p>
    );
  }
  if (!documents) return <p className="muted">Checking…</p>;
  const errors = problems.filter((own) => own.is_error).length;
  const warnings = problems.length - errors;
  const first = problems.find((own) => own.is_error) ?? problems[0];
  return (
    <button
      type="button"
      className="quiet small tally"
      aria-expanded={isOpen}
      onClick={() => useSheets.setState({ showsProblems: !isOpen })}
    >
      {isOpen ? <ChevronDown /> : <ChevronUp />}
      {errors > 0 && (
        <span className="badge is-danger">
          <CircleAlert />
          {counted(errors, "error")}
        </span>
      )}
      {warnings > 0 && (
        <span className="badge is-caution">
          <TriangleAlert />
          {counted(warnings, "warning")}
        </span>
      )}
      {!first && (
        <span className="badge is-safe">
          <CircleCheck />
          No problems
        </span>
      )}
      {first && !isOpen && <span className="muted clipped">{capitalised(first.message)}</span>}
    </button>
  );
}

export function StatusBar() {
  const unsaved = useDocuments((own) =>
    unsavedOf(own)
      .map(({ file }) => file)
      .join(", "),
  );
  const report = useSaving((own) => own.report);
  return (
    <footer className="status-bar">
      <Tally />
      {unsaved ? (
        <button
          type="button"
          className="quiet small"
          title="See what has changed"
          onClick={() => useSheets.setState({ sheet: "unsaved" })}
        >
          <span className="clipped">Not saved: {unsaved}</span>
        </button>
      ) : (
        <p className="muted clipped" title={report}>
          {report || "Everything is saved."}
        </p>
      )}
    </footer>
  );
}
