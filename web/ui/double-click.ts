// A double click does one thing. Its second half reaches no control: neither the same one, nor one that has come under
// the pointer since. Controls that are meant to be pressed quickly lie in an element with `data-rapid`.
// Likewise a key that is held presses one button, once.

export const DOUBLE_CLICK_MS = 500;
const MOUSE_PIXELS = 4;
const FINGER_PIXELS = 20;

type Press = PointerEvent & { target: Element };

export function guardDoubleClicks(): void {
  let last: Press | undefined;
  let lastArea: Element | null;
  /** A click whose count is above this is stopped. A key's click counts 0. */
  let mostClicks = 1;
  addEventListener(
    'pointerdown',
    (event) => {
      const press = event as Press;
      const area = press.target.closest('[data-rapid]');
      const isMouse = press.pointerType === 'mouse';
      // Some browsers count no taps, and a system's time for a double click may be shorter than a slow hand's.
      const isSecond =
        last &&
        press.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
        Math.hypot(press.x - last.x, press.y - last.y) < (isMouse ? MOUSE_PIXELS : FINGER_PIXELS) &&
        !(isMouse && press.target === last.target);
      mostClicks = area && area === lastArea ? Infinity : isSecond ? 0 : 1;
      // A board takes a press with no click, and a button that has gone may have covered it.
      if (mostClicks === 0 && last?.target.closest('button')) press.stopPropagation();
      last = press;
      lastArea = area;
    },
    true,
  );
  addEventListener('keydown', (press) => {
    // Clicks with a key between them are two acts.
    if (!press.repeat) last = undefined;
    const button = press.repeat && /^(Enter| )$/.test(press.key) && (press.target as Element).closest?.('button');
    if (button && !button.closest('[data-rapid]')) press.preventDefault();
  });
  // The first half may have moved the focus on, as to a game, whose keys would otherwise press the button again.
  addEventListener('mousedown', (press) => {
    if (press.detail > mostClicks && (press.target as Element).closest('button')) press.preventDefault();
  });
  addEventListener(
    'click',
    (click) => {
      if (click.detail <= mostClicks) return;
      click.preventDefault();
      click.stopPropagation();
    },
    true,
  );
}
