// The page's address, and going to another.
import { decode, type Query } from '../../core/query.ts';

export { type Query, readQuery } from '../../core/query.ts';

/** A relative address of this page. */
export function addressOf(query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => {
    if (value === undefined) return [];
    return value === '' ? name : `${name}=${encodeURIComponent(value).replace(/%(2B|3A|3D|2C)/g, decode)}`;
  });
  return pairs.length === 0 ? './' : `./?${pairs.join('&')}`;
}

export function go(address: string, how: 'push' | 'replace' = 'push'): void {
  history[`${how}State`](null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
  if (how === 'push') scrollTo(0, 0);
}

/** Follows a plain click on a link to this page without loading it again. */
export function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  if (!link || link.target || link.download || link.hash || event.defaultPrevented) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || link.pathname !== location.pathname) return;
  event.preventDefault();
  go(link.href);
}

export function modAddress(id: string, hash?: string): string {
  return `mod?id=${encodeURIComponent(id)}${hash ? `&hash=${hash}` : ''}`;
}
