// All that the scenario declares, kept up with the texts.

import { useEffect } from "react";
import { create } from "zustand";
import type { Catalogue, Document } from "../generated/editing";
import { onEdit, oneAtATime, reportRefusal } from "./answers";
import { useDocuments } from "./documents";
import { ask } from "./server";

/** The catalogue is long, and would hold up the problems if it were asked for at every keystroke. */
const CATALOGUE_REST_MS = 250;

const useCatalogued = create<{ catalogue: Catalogue | null; documents: Document[] | null }>(() => ({
  catalogue: null,
  documents: null,
}));

const catalogue = oneAtATime(async () => {
  const { documents } = useDocuments.getState();
  if (documents === useCatalogued.getState().documents) return;
  await ask({ type: "catalogue" }).then((catalogue) => useCatalogued.setState({ catalogue, documents }), reportRefusal);
});

export function useCatalogue(): Catalogue | null {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    catalogue();
    const stop = onEdit(() => {
      clearTimeout(timer);
      timer = setTimeout(catalogue, CATALOGUE_REST_MS);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, []);
  return useCatalogued((own) => own.catalogue);
}
