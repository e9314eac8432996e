import { useEffect } from 'preact/hooks';
import type { Showable } from '../../game/client.ts';
import { controlsOf } from '../../input/keymap.ts';
import { getSettings } from '../../settings/store.ts';

/** A Ctrl or Command key that the player has bound is the game's, and makes no shortcut. */
export function useUndoKeys(undo: () => void, redo: () => void, game?: Pick<Showable, 'view'>): void {
  useEffect(() => {
    const held = new Set<string>();
    const isPlaying = (): boolean => {
      const bound = game?.view ? controlsOf(getSettings().bindings, game.view).flatMap(({ codes }) => codes) : [];
      return held.size > 0 && [...held].every((code) => bound.includes(code));
    };
    const keyDown = (event: KeyboardEvent): void => {
      if (/^(Control|Meta)/.test(event.code)) held.add(event.code);
      // A layout without Latin letters has these shortcuts where QWERTY does.
      const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace('Key', '')).toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (letter !== 'z' && letter !== 'y')) return;
      if ((event.target as Element).closest('input, textarea, dialog') || isPlaying()) return;
      event.preventDefault();
      event.stopPropagation();
      if (letter === 'y' || event.shiftKey) redo();
      else undo();
    };
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener('keydown', keyDown, { signal, capture: true });
    addEventListener('keyup', ({ code }) => held.delete(code), { signal, capture: true });
    addEventListener('blur', () => held.clear(), { signal });
    return () => controller.abort();
  }, []);
}
