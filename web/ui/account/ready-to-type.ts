import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { getSettings } from '../../settings/store.ts';

/** Nobody has read the question and begun to answer by then. */
const REFLEX_MS = 800;

/** After Escape, the keys stay the game's for as long as the page is open. */
let declined = false;

/** Takes the keyboard from a game that has ended, so that a name is typed into the field in `box` and restarts nothing. */
export function useReadyToType(box: RefObject<HTMLElement>): void {
  useLayoutEffect(() => {
    const form = box.current;
    const field = form?.querySelector('input');
    // On a phone, the focus would bring up a keyboard over the result.
    if (!form || !field || matchMedia('(hover: none)').matches) return;
    // Its buttons lead to another field, or back to this one.
    form.onclick = () => requestAnimationFrame(() => form.querySelector('input')?.focus());
    if (declined || document.querySelector('dialog[open]')) return;
    const [before, shownAt] = [document.activeElement as HTMLElement | null, performance.now()];
    const giveBack = (): void => {
      field.blur();
      before?.focus({ preventScroll: true });
    };
    let isTyping = false;
    field.onkeydown = (event) => {
      const isReflex = !isTyping && !event.shiftKey && event.timeStamp < shownAt + REFLEX_MS;
      // A key that is still held from the game, or one drop too many.
      const isStray = (event.repeat && !isTyping) || (event.key === ' ' && field.value === '');
      if (event.key === 'Escape') {
        declined = true;
        event.stopPropagation();
        giveBack();
      } else if (isStray) event.preventDefault();
      else if (isReflex && getSettings().bindings['#restart']?.includes(event.code)) giveBack();
      else isTyping = true;
    };
    field.placeholder = 'Esc to skip';
    field.focus();
  }, []);
}
