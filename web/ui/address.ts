// The page's address, and going to another.
import { decode, type Query } from '../../core/query.ts';

export { type Query, readQuery } from '../../core/query.ts';

/** An exported page keeps its query in the fragment, which is all that a file or a sandboxed frame may change. */
export const HOME = import.meta.exported ? '#' : './';

/** A relative address of this page. */
export function addressOf(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => {
    if (value === undefined) return [];
    return value === '' ? name : `${name}=${encodeURIComponent(value).replace(/%(2B|3A|3D|2C)/g, decode)}`;
  });
  return pairs.length === 0 ? HOME : `${HOME}?${pairs.join('&')}`;
}

export function go(address: string, how: 'push' | 'replace' = 'push'): void {
  // A frame made from text takes a bare fragment to be its parent's.
  history[`${how}State`](null, '', import.meta.exported ? location.href.replace(/#.*|$/, () => address) : address);
  dispatchEvent(new PopStateEvent('popstate'));
  if (how === 'push') scrollTo(0, 0);
}

/** Follows a plain click on a link to this page without loading it again. */
export function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  if (!link || link.target || link.download || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const isOurs =
    import.meta.exported || (!link.hash && link.origin === location.origin && link.pathname === location.pathname);
  if (!isOurs) return;
  event.preventDefault();
  go(import.meta.exported ? link.hash || HOME : link.href);
}

export function modAddress(id: string, hash?: string): string {
  return `mod?id=${encodeURIComponent(id)}${hash ? `&hash=${hash}` : ''}`;
}

/** The name of the kept game that this step in the history shows, in place of what its address opens. */
export function shownGame(): string | undefined {
  return history.state?.game;
}

export function showGame(game: string | undefined): void {
  if (game !== shownGame()) history.replaceState({ ...history.state, game }, '');
}

/** A browser may keep a step's state when its own address is opened anew, and a link is to begin a game. */
export function forgetShownGame(): void {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type === 'navigate') showGame(undefined);
}
