// Saves the texts, and looks for changes on disk. The two take turns, so that neither acts on what the other has outdated.

import { create } from "zustand";
import { complain, confirm, dismiss } from "../controls/notify";
import type { Effect, Saved, Saving } from "../generated/editing";
import { capitalised, counted } from "../wording";
import { oneAtATime } from "./answers";
import { notice, rebase, reconcile, useConflicts } from "./disk";
import { named, unsavedOf, useDocuments } from "./documents";
import { goToDesk } from "./navigation";
import { markSaved, usePictures } from "./pictures";
import { post } from "./requests";
import { ask, asRefused, uploadOf } from "./server";
import { fetchState, noteRunning, useSession } from "./session";
import { useSheets } from "./sheets";

const LOOK_EVERY_MS = 3000;
const EFFECTS: Record<Effect, string> = {
  reloaded: "Saved. The run goes on with your changes.",
  begun: "Saved. A new run is ready.",
  unchanged: "Saved.",
};

/** `report` is what became of the last save. */
export const useSaving = create<{ isSaving: boolean; report: string }>(() => ({ isSaving: false, report: "" }));

let queue: Promise<unknown> = Promise.resolve();

/** The notice of why the last save or run failed, which the next makes untrue. */
let complaint = 0;

function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work, work);
  queue = result;
  return result;
}

async function readDisk(): Promise<void> {
  // The status bar tells of a server that does not answer.
  const state = await fetchState().catch(() => null);
  if (state?.type !== "open" || state.folder !== useSession.getState().folder) return;
  if (state.is_running) noteRunning();
  const taken = reconcile(state.documents);
  if (taken.length > 0)
    confirm(`${taken.join(", ")} changed on disk, and ${taken.length > 1 ? "were" : "was"} read again`);
}

/** Until what it returns is called. */
export function watchDisk(): () => void {
  const look = oneAtATime(() => inTurn(readDisk));
  const timer = setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
  addEventListener("focus", look);
  look();
  return () => {
    clearInterval(timer);
    removeEventListener("focus", look);
  };
}

async function whatToSave(): Promise<Saving> {
  const own = useDocuments.getState();
  const changes = unsavedOf(own).map(({ file, text, version }) => ({ file, text, version }));
  // A picture whose adding was undone would be litter in the folder.
  const isUsed = (file: string) => own.documents.some(({ text }) => text.includes(JSON.stringify(file)));
  const pictures = [...usePictures.getState().unsaved].filter(([file]) => isUsed(file));
  return { changes, pictures: await Promise.all(pictures.map(([file, picture]) => uploadOf(file, picture))) };
}

async function write(mayRetry = true): Promise<boolean> {
  const saving = await whatToSave();
  const saved = await post<Saved>("save", saving);
  if (saved.type === "conflict") {
    saved.documents.forEach(notice);
    const isDisputed = useConflicts.getState().conflicts.length > 0;
    // A file may have other bytes and the same text.
    if (!isDisputed && mayRetry) return write(false);
    if (!isDisputed) throw new Error("the files keep changing on disk, so nothing was saved");
    useSheets.setState({ sheet: "conflict" });
    return false;
  }
  for (const { file, text } of saving.changes) {
    const written = named(saved.documents, file);
    if (written) rebase({ ...written, text });
  }
  saved.documents.forEach(notice);
  markSaved(saving.pictures.map((own) => own.file));
  if (saved.effect !== "unchanged") noteRunning();
  const headline = EFFECTS[saved.effect];
  useSaving.setState({
    report: [headline, ...saved.notes.map((own) => capitalised(own).replace(/\.?$/, "."))].join(" "),
  });
  confirm(headline);
  return true;
}

/** Whether all is now on disk. */
export async function save(): Promise<boolean> {
  dismiss(complaint);
  useSaving.setState({ isSaving: true });
  try {
    return await inTurn(write);
  } catch (fault) {
    const { message, help } = asRefused(fault);
    complaint = complain(`Nothing was saved: ${message}`, help);
    return false;
  } finally {
    useSaving.setState({ isSaving: false });
  }
}

/** Saves, and goes to the desk unless there are errors. */
export async function run(): Promise<void> {
  if (!(await save())) return;
  const problems = await ask({ type: "problems" }).catch(() => []);
  const errors = problems.filter((own) => own.is_error).length;
  if (errors === 0 && useSession.getState().isRunning) return goToDesk();
  useSheets.setState({ showsProblems: true });
  complaint =
    errors > 0
      ? complain(`It cannot run with ${counted(errors, "error")}`, "Click one in the list below to go to it.")
      : complain("It cannot run yet", useSaving.getState().report);
}
