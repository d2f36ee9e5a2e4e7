// What saving would change in each file.

import { Dialog } from "../controls/Dialog";
import { Differences } from "./Differences";
import { discard, named, unsavedOf, useDocuments } from "./documents";
import { closeSheet } from "./sheets";

export function UnsavedDialog() {
  const own = useDocuments();
  const unsaved = unsavedOf(own);
  return (
    <Dialog title="What is not saved" isWide onClose={closeSheet}>
      {unsaved.map((mine) => (
        <section key={mine.file} className="section" aria-label={mine.file}>
          <header>
            <strong>{mine.file}</strong>
            <button type="button" className="small dangerous" title="It can be undone" onClick={() => discard(mine)}>
              Discard these changes
            </button>
          </header>
          <Differences before={named(own.saved, mine.file)?.text ?? ""} after={mine.text} names={["Was", "Now"]} />
        </section>
      ))}
      {unsaved.length === 0 && <p>Everything is saved.</p>}
    </Dialog>
  );
}
