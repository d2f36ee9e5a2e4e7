// What is wrong with the plan, or would hinder a drill in it.

import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { keyed } from "../../../controls/keyed";
import { Rows } from "../../../controls/Rows";
import { reveal } from "../../navigation";
import { useDrawing } from "../drawing";
import { showFeatures } from "../following";
import type { Warning } from "../warnings";

function Words({ warning: { is_error, message, help } }: { warning: Warning }) {
  return (
    <>
      {is_error ? <CircleAlert aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
      <span>
        {message}.{help && <span className="muted"> {help.replace(/[^?.]$/, "$&.")}</span>}
      </span>
    </>
  );
}

export function WarningNotes({ warnings }: { warnings: Warning[] }) {
  return keyed(warnings, (own) => own.message).map(([key, warning]) => (
    <p key={key} className={`plan-warning ${warning.is_error ? "is-danger" : "is-caution"}`}>
      <Words warning={warning} />
    </p>
  ));
}

export function Warnings() {
  const { warnings, survey, storey } = useDrawing();
  const show = ({ features, place }: Warning) => showFeatures(features, storey.level) || (place && reveal(place));
  if (warnings.length === 0) {
    return (
      survey && (
        <p className="plan-warning is-safe">
          <CircleCheck /> There are no warnings.
        </p>
      )
    );
  }
  return (
    <Rows label="Warnings" items={warnings}>
      {(warning) => (
        <button
          type="button"
          className={`plan-warning quiet ${warning.is_error ? "dangerous" : "cautious"}`}
          onClick={() => show(warning)}
        >
          <Words warning={warning} />
        </button>
      )}
    </Rows>
  );
}
