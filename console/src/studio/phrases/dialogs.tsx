// The one dialog that the script and part editors have open.

import { type ReactNode, useEffect } from "react";
import { create } from "zustand";
import { useDocuments } from "../documents";

const useOpen = create<{ dialog: ReactNode }>(() => ({ dialog: null }));

export function closeDialog(): void {
  useOpen.setState({ dialog: null });
}

export function openDialog(dialog: ReactNode): void {
  useOpen.setState({ dialog });
}

/** A dialog is about the texts as they were when it opened, so it closes if they change under it. */
export function OpenDialog() {
  useEffect(() => {
    const stop = useDocuments.subscribe((now, before) => now.documents !== before.documents && closeDialog());
    return () => {
      stop();
      closeDialog();
    };
  }, []);
  return useOpen((own) => own.dialog);
}
