// Underlines the problems in a file as soon as they are known.

import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { type EditorView, ViewPlugin } from "@codemirror/view";
import type { Problem } from "../../generated/editing";
import { capitalised } from "../../wording";
import { useChecked, useGlanced } from "../checking";
import { correctionOf } from "../correction";
import { named } from "../documents";
import { changesSince } from "./mirror";

interface Placed {
  problem: Problem;
  /** In the present text. */
  from: number;
  to: number;
  correction: string | null;
}

export function problemsIn(file: string): Placed[] {
  const fresh = placed(file, useGlanced.getState());
  const isRenewed = ({ from, to }: Placed) => fresh.some((own) => own.from <= to && from <= own.to);
  return [...fresh, ...placed(file, useChecked.getState()).filter((own) => !isRenewed(own))];
}

function placed(file: string, { problems, documents }: ReturnType<typeof useGlanced.getState>): Placed[] {
  const text = named(documents ?? [], file)?.text;
  const own = problems.filter(({ place }) => place?.file === file);
  if (text === undefined || own.length === 0) return [];
  const changes = changesSince(text, file);
  return own.flatMap((problem) => {
    const [from = 0, to = 0] = [problem.place?.from, problem.place?.to].map((at) => Math.min(at ?? 0, text.length));
    const correction = changes.touchesRange(from, to) ? null : correctionOf(problem, text.slice(from, to));
    // One whose words have been typed over since is left to the next answer.
    const [start, end] = [changes.mapPos(from, 1), changes.mapPos(to, -1)];
    return start < end || !changes.touchesRange(from, to) ? { problem, from: start, to: end, correction } : [];
  });
}

export function correct(view: EditorView, from: number, to: number, insert: string): void {
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length } });
  view.focus();
}

function diagnosticOf({ problem: { is_error, message, help }, from, to, correction }: Placed): Diagnostic {
  return {
    from,
    to,
    severity: is_error ? "error" : "warning",
    message: [message, help ?? []].flat().map(capitalised).join("\n"),
    actions: correction ? [{ name: `Write “${correction}”`, apply: (...at) => correct(...at, correction) }] : [],
  };
}

export function diagnostics(file: string): Extension {
  const shower = ViewPlugin.define((view) => {
    const show = () => view.dispatch(setDiagnostics(view.state, problemsIn(file).map(diagnosticOf)));
    // A view takes no transaction while it is being made.
    const first = requestAnimationFrame(show);
    const stop = useChecked.subscribe(show);
    const stopGlancing = useGlanced.subscribe(({ problems }) => problems.length > 0 && show());
    return {
      destroy() {
        cancelAnimationFrame(first);
        stop();
        stopGlancing();
      },
    };
  });
  return [shower, lintGutter()];
}
