import { useLayoutEffect } from 'preact/hooks';
import { pollPads } from '../../input/gamepad.ts';
import { learnKey } from '../../input/labels.ts';

/** A gamepad has no button to spare for giving up. */
const PATIENCE_MS = 10_000;
const SETTLING_MS = 300;

/** While there is a `target`, waits for one key or gamepad control. `onCode` is given none if the wait is too long. */
export function useCapture(target: object | undefined, onCode: (code?: string) => void): void {
  useLayoutEffect(() => {
    if (!target) return;
    const keyDown = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      learnKey(event);
      if (event.repeat || !event.code) return;
      // The release of Space would click the button again.
      addEventListener('keyup', (release) => release.preventDefault(), { capture: true, once: true });
      onCode(event.code);
    };
    let settling: ReturnType<typeof setTimeout> | undefined;
    const pushed = new Set<string>();
    // A trigger may read 0 until it is touched, and then pass from -1 to 1. So a minus counts once it is back at rest.
    const poll = pollPads((code, down) => {
      clearTimeout(settling);
      if (down && code.endsWith('Minus')) pushed.add(code);
      else if (down) onCode(code);
      else if (pushed.has(code)) settling = setTimeout(() => onCode(code), SETTLING_MS);
    });
    let polling = requestAnimationFrame(function frame() {
      polling = requestAnimationFrame(frame);
      poll();
    });
    const patience = setTimeout(() => onCode(), PATIENCE_MS);
    addEventListener('keydown', keyDown, true);
    return () => {
      cancelAnimationFrame(polling);
      clearTimeout(patience);
      clearTimeout(settling);
      removeEventListener('keydown', keyDown, true);
    };
  }, [target]);
}
