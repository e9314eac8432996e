/** Edits between two words, counting a swap of neighbours as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const above = rows[i - 1];
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** The known word that `word` is probably a slip for. */
export function nearest(word: string, known: Iterable<string>): string | undefined {
  if (word.length > 64) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let least = Math.min(3, Math.floor((word.length + 1) / 3)) + 1;
  for (const candidate of known) {
    const lower = candidate.toLowerCase();
    if (Math.abs(lower.length - typed.length) > Math.max(2, least)) continue;
    const edits = typed === `on${lower}` ? 0 : distance(typed, lower);
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** The end of a sentence about an unknown word: the likely slip, or else a short list of what exists. */
export function suggest(word: string, known: Iterable<string>): string {
  const words = [...known];
  const best = nearest(word, words);
  if (best !== undefined) return ` Did you mean "${best}"?`;
  return words.length > 0 && words.length <= 24 ? ` The choices are ${words.join(', ')}.` : '';
}
