// What the server would say of a text, beyond what it says already.

import "./phrases.css";
import { CircleCheck, CircleX, TriangleAlert } from "lucide-react";
import { useCallback } from "react";
import { keyed } from "../../controls/keyed";
import type { Problem } from "../../generated/editing";
import { capitalised } from "../../wording";
import { useProblems } from "../checking";
import { textOf } from "../documents";
import { ask } from "../server";
import { type Asked, useAsked } from "./asking";

const REST_MS = 120;

/** The problems that are new with that text, or are on its line `line`. With no text there are none. */
export function useVerdict(file: string, text: string | null, line?: number): Asked<Problem[]> {
  const known = useProblems();
  return useAsked(
    useCallback(async () => {
      if (text === null) return [];
      const problems = await ask({ type: "problems" }, [{ file, text }]);
      const isNew = ({ message }: Problem) => !known.some((own) => own.message === message);
      // Warnings are held back while there are errors, so mending one brings out those that were there all along.
      const isMending = known.some((own) => own.is_error);
      const isOnLine = ({ place }: Problem) => place?.file === file && place.line === line;
      const located = (own: Problem): Problem => {
        if (!own.place || isOnLine(own)) return own;
        const row = (own.place.file === file ? text : textOf(own.place.file)).split("\n")[own.place.line - 1];
        return { ...own, help: `that would be said of: ${row?.trim()}` };
      };
      return problems.filter((own) => isOnLine(own) || (isNew(own) && (own.is_error || !isMending))).map(located);
    }, [file, text, line, known]),
    REST_MS,
  );
}

export function Remarks({ problems }: { problems: Problem[] }) {
  return keyed(problems, (own) => own.message).map(([key, { is_error, message, help }]) => (
    <p key={key} className={`remark ${is_error ? "is-danger" : "is-caution"}`}>
      {is_error ? <CircleX aria-label="Error" /> : <TriangleAlert aria-label="Warning" />}
      <span>
        {capitalised(message)}. {help && <span className="remark-help">{capitalised(help)}</span>}
      </span>
    </p>
  ));
}

export function Verdict({ verdict: { answer, refusal, isFresh } }: { verdict: Asked<Problem[]> }) {
  const refused = refusal && { is_error: true, message: refusal.message, help: refusal.help, file: null, place: null };
  return (
    <div className="verdict" role="status" aria-busy={!isFresh}>
      <Remarks problems={refused ? [refused] : (answer ?? [])} />
      {isFresh && answer?.length === 0 && (
        <p className="remark is-safe">
          <CircleCheck /> No problems
        </p>
      )}
    </div>
  );
}
