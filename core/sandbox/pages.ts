// Copies of a stretch of memory, in pages. A game changes few of them, so a copy shares the rest with the one before.

export type Pages = readonly Int32Array[];

const PAGE_WORDS = 1024;

function matches(page: Int32Array, words: Int32Array, start: number): boolean {
  for (let i = 0; i < page.length; i++) if (page[i] !== words[start + i]) return false;
  return true;
}

/** `start` and `end` are indexes in `words`. */
export function copyPages(words: Int32Array, start: number, end: number, before: Pages): Pages {
  const pages: Int32Array[] = [];
  for (let at = start; at < end; at += PAGE_WORDS) {
    const length = Math.min(PAGE_WORDS, end - at);
    const old: Int32Array | undefined = before[pages.length];
    pages.push(old?.length === length && matches(old, words, at) ? old : words.slice(at, at + length));
  }
  return pages;
}

export function writePages(words: Int32Array, start: number, pages: Pages): void {
  for (let i = 0; i < pages.length; i++) words.set(pages[i], start + i * PAGE_WORDS);
}
