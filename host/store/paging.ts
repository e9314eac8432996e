/** One page of a list, and the cursor of the next. `read` is asked for a row more, which shows whether there is one. */
export async function readPage<Row>(
  limit: number,
  read: (count: number) => Promise<Row[]>,
  cursorOf: (last: Row) => string,
): Promise<{ found: Row[]; next: string | null }> {
  const rows = await read(limit + 1);
  return { found: rows.slice(0, limit), next: rows.length > limit ? cursorOf(rows[limit - 1]) : null };
}
