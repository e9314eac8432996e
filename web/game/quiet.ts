// A game that the service worker has kept opens from what it kept, and the page asks the server nothing until it shows.
import { readQuery, screenOf } from '../../core/query.ts';
import { namesSandbox } from './built-in.ts';

/** A page that shows no game by then goes on without one. */
const LONGEST_MS = 2000;

export function hasServiceWorker(): boolean {
  return !import.meta.exported && Boolean(globalThis.navigator?.serviceWorker?.controller);
}

export function isPlayPage(): boolean {
  return screenOf(location.pathname, readQuery(location.search)) === 'play';
}

let quiet = hasServiceWorker() && isPlayPage() && !namesSandbox();
let ended: () => void;
let shown: () => void;

export const quietEnded = new Promise<void>((resolve) => {
  ended = resolve;
  if (quiet) setTimeout(endQuiet, LONGEST_MS);
  else resolve();
});

export const firstFrame = new Promise<void>((resolve) => {
  shown = resolve;
});

export function isQuiet(): boolean {
  return quiet;
}

/** For a game that cannot begin without the server. */
export function endQuiet(): void {
  quiet = false;
  ended();
}

export function markFirstFrame(): void {
  endQuiet();
  shown();
}
