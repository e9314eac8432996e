import { learnKey } from './labels.ts';

/** By code, the first event of each key that is down. A game that opens later finds here what it did not hear. */
export const keysDown = new Map<string, KeyboardEvent>();

export function watchKeys(): void {
  const forgetAll = (): void => keysDown.clear();
  addEventListener('keydown', (event) => {
    learnKey(event);
    if (!event.repeat || !keysDown.has(event.code)) keysDown.set(event.code, event);
  });
  // macOS reports no release of a key that went up while Command was down.
  addEventListener('keyup', ({ key, code }) => (key === 'Meta' ? forgetAll() : keysDown.delete(code)), true);
  addEventListener('blur', forgetAll);
  document.addEventListener('visibilitychange', forgetAll);
}
