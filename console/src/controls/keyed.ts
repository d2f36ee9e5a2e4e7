/** Gives each a key from its name, told apart from the same names before it. */
export function keyed<T>(items: T[], name: (item: T) => string | number): [string, T][] {
  const counts = new Map<string | number, number>();
  return items.map((item) => {
    const count = (counts.get(name(item)) ?? 0) + 1;
    counts.set(name(item), count);
    return [`${name(item)} ${count}`, item];
  });
}
