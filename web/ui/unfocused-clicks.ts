import { useEffect } from 'preact/hooks';

/**
 * A control that kept the focus after a click would take the next Space for itself, and a dialog that it opens would
 * give the focus back to it. One that is reached with Tab keeps it.
 */
export function useUnfocusedClicks(): void {
  useEffect(() => {
    let isPointing = false;
    const notice = ({ type }: Event): void => {
      isPointing = type === 'pointerdown';
    };
    const unfocus = ({ type, target }: Event): void => {
      const control = (target as Element).closest<HTMLElement>(type === 'click' ? 'button, summary' : 'select');
      if (isPointing && !control?.closest('dialog')) control?.blur();
    };
    const controller = new AbortController();
    const options = { signal: controller.signal, capture: true };
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, notice, options);
    for (const type of ['click', 'change']) addEventListener(type, unfocus, options);
    return () => controller.abort();
  }, []);
}
