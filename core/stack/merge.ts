/** Field by field, the later plugin wins. */
export function mergeSettings<T extends object>(
  all: readonly (Readonly<Record<string, T>> | undefined)[],
): Record<string, T> {
  const merged = new Map<string, T>();
  for (const [name, settings] of all.flatMap((each) => Object.entries(each ?? {})))
    merged.set(name, { ...merged.get(name), ...settings });
  return Object.fromEntries(merged);
}
