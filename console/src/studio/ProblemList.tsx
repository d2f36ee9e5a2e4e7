// Every error and warning, each of which leads to its place.

import { CircleAlert, TriangleAlert } from "lucide-react";
import { Rows } from "../controls/Rows";
import type { Problem } from "../generated/editing";
import { capitalised } from "../wording";
import { useProblems } from "./checking";
import { named, useDocuments } from "./documents";
import { placeAt, reveal } from "./navigation";

export function ProblemIcon({ isError }: { isError: boolean }) {
  const Icon = isError ? CircleAlert : TriangleAlert;
  return <Icon className={isError ? "dangerous" : "cautious"} role="img" aria-label={isError ? "Error" : "Warning"} />;
}

export function ProblemWords({ problem: { is_error, message, help } }: { problem: Problem }) {
  return (
    <>
      <ProblemIcon isError={is_error} />
      <span className="grows problem-words">
        {capitalised(message)} {help && <span className="muted">{capitalised(help)}</span>}
      </span>
    </>
  );
}

function Entry({ problem }: { problem: Problem }) {
  const { file, place } = problem;
  const isReachable = useDocuments(({ documents }) => Boolean(named(documents, place?.file ?? file ?? "")));
  return (
    <button
      type="button"
      className="quiet problem"
      aria-disabled={!isReachable}
      onClick={() => isReachable && reveal(place ?? placeAt(file ?? "", 0))}
    >
      <ProblemWords problem={problem} />
      <span className="muted">{place ? `${place.file}, line ${place.line}` : file}</span>
    </button>
  );
}

export function ProblemList() {
  const problems = useProblems().toSorted((a, b) => Number(b.is_error) - Number(a.is_error));
  return (
    <section className="problem-list" aria-label="Problems">
      {problems.length === 0 ? (
        <p className="muted">Nothing is wrong. Mistakes are listed here as you make them.</p>
      ) : (
        <Rows label="Problems" items={problems}>
          {(problem) => <Entry problem={problem} />}
        </Rows>
      )}
    </section>
  );
}
