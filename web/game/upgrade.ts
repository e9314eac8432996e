// A page can be older than its server: the service worker had kept it, or its tab stayed open through an upgrade.
import { get, newestCopy } from './api.ts';
import { filesOf } from './built-in.ts';

/** Soon after an address has been opened, and before any key or click, a reload loses nothing. */
const HARMLESS_MS = 10_000;
/** Processes of two versions may answer in turn, and must not make the page reload for ever. */
const RELOAD_GAP_MS = 60_000;
const RELOADED = 'minosmith.reloaded';

let harmlessUntil = 0;

export function noteWhenReloadIsHarmless(): void {
  const opened = (): void => {
    harmlessUntil = Date.now() + HARMLESS_MS;
  };
  opened();
  addEventListener('popstate', opened);
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => (harmlessUntil = 0), true);
}

function mayReload(): boolean {
  try {
    if (Date.now() > harmlessUntil || Date.now() < Number(sessionStorage.getItem(RELOADED)) + RELOAD_GAP_MS)
      return false;
    sessionStorage.setItem(RELOADED, String(Date.now()));
    return true;
  } catch {
    return false;
  }
}

function offerReload(): void {
  if (document.querySelector('.upgrade')) return;
  const hint = Object.assign(document.createElement('p'), { className: 'upgrade', role: 'status' });
  const button = (textContent: string, onclick: () => void): HTMLElement =>
    Object.assign(document.createElement('button'), { textContent, onclick });
  hint.append(
    'This site has been updated.',
    button('Reload', () => location.reload()),
    button('Later', () => hint.remove()),
  );
  document.body.append(hint);
}

function versionOf(page: Document): string {
  return `${filesOf(page)} ${page.querySelector<HTMLMetaElement>('meta[name=application-name]')?.content}`;
}

/** If the server has another version of the page, it reloads, or offers to where that could lose something. */
export async function lookForUpgrade(): Promise<void> {
  if (import.meta.exported) return;
  const text = await get('./', newestCopy())
    .then((response) => response.text())
    .catch(() => '');
  const newest = new DOMParser().parseFromString(text, 'text/html');
  // A proxy's own page, or a hotel's, is no upgrade.
  if (!filesOf(newest) || versionOf(newest) === versionOf(document)) return;
  if (mayReload()) location.reload();
  else offerReload();
}
