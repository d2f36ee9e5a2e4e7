// Keeps the address's hash and the chosen editor alike, as in `#edit/cast`, so that reloading and going back work.

import { type Studio, TABS, useStudio } from "./tabs";

const hashOf = ({ isEditing, tab }: Studio) => (isEditing ? `#edit/${tab.toLowerCase()}` : "");
const addressOf = (studio: Studio) => location.pathname + location.search + hashOf(studio);

/** There is no desk to go to until `canDirect`. */
export function followHash(canDirect: () => boolean): void {
  const read = () => {
    const [mode, name] = location.hash.toLowerCase().split("/");
    const tab = TABS.find((own) => own.toLowerCase() === name) ?? useStudio.getState().tab;
    const studio = { ...useStudio.getState(), isEditing: mode === "#edit" || !canDirect(), tab, revealed: null };
    history.replaceState(null, "", addressOf(studio));
    useStudio.setState(studio);
  };
  read();
  addEventListener("popstate", read);
  useStudio.subscribe((studio) => hashOf(studio) !== location.hash && history.pushState(null, "", addressOf(studio)));
}
