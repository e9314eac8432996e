// What the document came with.
import type { SiteListing } from '../../core/api/mods.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';

/** The addresses of the build's files, each with its hash, between spaces. An exported page has none. */
export function filesOf(page: Document): string | undefined {
  return page.querySelector<HTMLMetaElement>('meta[name=files]')?.content;
}

/** Where this build has the file with that plain name, such as "lobby.css". */
export function fileAt(name: string): string {
  const addresses = (globalThis.document && filesOf(document))?.split(' ');
  return addresses?.find((address) => address.replace(/-\w+(?=\.\w+$)/, '') === name) ?? name;
}

/** The server names it for an address that opens a game. A document that the service worker has kept does not. */
export function namesSandbox(): boolean {
  return document.querySelector('link[rel=preload]') !== null;
}

/** The server writes in the game that the address names. A document that the service worker has kept has none. */
export const builtIn: { listings?: SiteListing[]; plugins?: LoadedPlugin[] } = JSON.parse(
  globalThis.document?.querySelector('script#game')?.textContent ?? '{}',
);
