// The correction that a problem's help suggests.

import type { Problem } from "../generated/editing";

/** What to write in place of `written`, if that is the very thing that the problem is about. */
export function correctionOf({ message, help }: Problem, written: string): string | null {
  const meant = /^did you mean "([^"<]+)"\?/.exec(help ?? "")?.[1];
  return meant && written && message.includes(`"${written.replace(/^\$/, "")}"`) ? meant : null;
}
