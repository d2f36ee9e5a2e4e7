// How times and phrases are written on the page.

/** Minutes go on past 59, as they do in the story and the debrief. */
export function mmss(timeS: number): string {
  // Steps are tenths of a second, which sum to a hair under the whole.
  const whole = Math.max(0, Math.floor(timeS + 1e-6));
  return [Math.floor(whole / 60), whole % 60].map((own) => String(own).padStart(2, "0")).join(":");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "FireAlarm" as "fire alarm". */
export function kindInWords(kind: string): string {
  return kind.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** Whether the text has each of the words that are sought, in any order and any letter case. */
export function matches(text: string, sought: string): boolean {
  const lower = text.toLowerCase();
  return sought
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}

/** "1 error", "2 errors". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name, a key or a class as the engine compares it: whatever its letter case and spacing. */
export function squash(name: string): string {
  return name.replace(/[\s_-]/g, "").toLowerCase();
}
