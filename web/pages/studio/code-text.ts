// Writing a plugin's source from what a person made. Their text stays text in it.

/** A JSON value as one would write it in code, on one line. */
export function literal(value: unknown): string {
  if (typeof value === 'string')
    return `'${JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = Object.entries(value).flatMap(([key, each]) =>
    each === undefined ? [] : `${/^[a-z]\w*$/i.test(key) ? key : `[${literal(key)}]`}: ${literal(each)}`,
  );
  return `{ ${fields.join(', ')} }`;
}

/** The words of a name as an id, if any are in Latin letters. */
export function slugOf(name: string): string | undefined {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().slice(0, 60);
  return words.match(/[a-z\d]+/g)?.join('-');
}
