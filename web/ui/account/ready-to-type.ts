import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** After Escape, the keys stay the game's for as long as the page is open. */
let declined = false;

/** Takes the keyboard from a game that has ended, so that a name is typed into the field in `box` and restarts nothing. */
export function useReadyToType(box: RefObject<HTMLElement>): void {
  useLayoutEffect(() => {
    const field = box.current?.querySelector('input');
    // On a phone, the focus would bring up a keyboard over the result.
    if (!field || declined || matchMedia('(hover: none)').matches || document.querySelector('dialog[open]')) return;
    const before = document.activeElement as HTMLElement | null;
    let isTyping = false;
    field.onkeydown = (event) => {
      if (event.key === 'Escape') {
        declined = true;
        event.stopPropagation();
        field.blur();
        before?.focus({ preventScroll: true });
      }
      // A key that is still held from the game, or one drop too many.
      else if ((event.repeat && !isTyping) || (event.key === ' ' && field.value === '')) event.preventDefault();
      else isTyping = true;
    };
    field.focus();
  }, []);
}
