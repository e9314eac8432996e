// Lists of the server's plugins, which it pages and searches.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type CataloguePage, type CatalogueQuery, LONGEST_SEARCH, type Revision } from '../../../core/api/catalogue.ts';
import { messageOf } from '../../../core/errors.ts';
import { getJson } from '../../game/api.ts';
import { loadCatalogue } from '../../game/listings.ts';
import { formatNumber } from '../format.ts';
import type { Loaded } from '../loading.ts';

const LOOK_EVERY_MS = 2000;
const TYPING_PAUSE_MS = 120;

/** Loads again when `inputs` or the server's plugins change, while the page is in view. A failure keeps the last value. */
export function useFollowed<T>(load: (revision: string) => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let shown: string | undefined;
    let wanted = true;
    const refresh = async (): Promise<void> => {
      const { revision } = await getJson<Revision>('api/catalogue/revision');
      if (revision === shown || !wanted) return;
      const value = await load(revision);
      shown = revision;
      if (wanted) setLoaded({ value });
    };
    const look = async (): Promise<void> => {
      if (shown === undefined || !document.hidden)
        await refresh().catch((error) => {
          if (wanted && shown === undefined) setLoaded(({ value }) => ({ value, problem: messageOf(error) }));
        });
      if (wanted) timer = setTimeout(look, LOOK_EVERY_MS);
    };
    let timer = setTimeout(look, loaded.value ? TYPING_PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, inputs);
  return loaded;
}

/** The first `count` pages as one. */
export async function loadPages(query: CatalogueQuery, count: number): Promise<CataloguePage> {
  const pages = [await loadCatalogue(query)];
  for (let [last] = pages; last.next !== null && pages.length < count; pages.push(last))
    last = await loadCatalogue({ ...query, after: last.next });
  // A plugin that arrives between two requests pushes another onto both pages.
  const cards = new Map(pages.flatMap((page) => page.cards).map((card) => [card.id, card]));
  return { ...pages[pages.length - 1], cards: [...cards.values()], listings: pages.flatMap((page) => page.listings) };
}

interface Browsing<List extends string> {
  search: string;
  /** How many pages of each list are open. */
  pages: Partial<Record<List, number>>;
}

export interface Browser<List extends string> {
  browsing: Browsing<List>;
  setSearch(search: string): void;
  showMore(list: List): void;
}

export function useBrowser<List extends string>(first = ''): Browser<List> {
  const [browsing, setBrowsing] = useState<Browsing<List>>({ search: first, pages: {} });
  const { search, pages } = browsing;
  return {
    browsing,
    setSearch: (next) => setBrowsing({ search: next, pages: {} }),
    showMore: (list) => setBrowsing({ search, pages: { ...pages, [list]: (pages[list] ?? 1) + 1 } }),
  };
}

export function SearchField({
  browser,
  label,
  hint,
}: {
  browser: Browser<never>;
  label: string;
  hint: string;
}): JSX.Element {
  return (
    <input
      type="search"
      placeholder={hint}
      aria-label={label}
      maxLength={LONGEST_SEARCH}
      value={browser.browsing.search}
      onInput={(event) => browser.setSearch(event.currentTarget.value)}
    />
  );
}

export function More({
  page,
  what,
  onClick,
}: {
  page: CataloguePage;
  what: string;
  onClick(): void;
}): JSX.Element | null {
  if (page.next === null) return null;
  return (
    <div class="row">
      <button type="button" onClick={onClick}>
        Show more {what}
      </button>
      <span class="muted">
        {formatNumber(page.cards.length)} of {formatNumber(page.total)}
      </span>
    </div>
  );
}
