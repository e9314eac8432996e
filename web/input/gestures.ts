// Steering by swipes and taps. It is fetched only for a player who has chosen it.
import type { JSX } from 'preact';
import { QUARTERS, type Towards } from '../draw/turn.ts';
import type { Buttons } from './buttons.ts';
import { type Control, DIRECTIONS, turnDirection } from './keymap.ts';

type Touch = Pick<PointerEvent, 'clientX' | 'clientY' | 'timeStamp'>;

/** In CSS pixels, and pixels a millisecond. */
const STEP = 24;
const SLOP = 10;
const FLICK = 0.7;
const TAP_MS = 300;

/** Names only what the game has, and by a plugin's own word for it. */
export function describeGestures(controls: readonly Control[], towards: Towards): string {
  const away = DIRECTIONS[turnDirection(0, towards)].toLowerCase();
  return [
    ['left', 'Drag', 'move'],
    ['softDrop', `Drag ${towards}`, 'lower'],
    ['rotateCw', 'Tap', 'turn'],
    ['hardDrop', `Flick ${towards}`, 'drop'],
    ['hold', `Flick ${away}`, 'hold'],
  ]
    .flatMap(([action, gesture, verb]) => {
      const control = controls.find((each) => each.action === action);
      if (!control) return [];
      return control.named ? `${gesture}: ${control.label}.` : `${gesture} to ${verb}.`;
    })
    .join(' ');
}

/** One finger on the board: drag to move or soft drop, flick to drop or hold, tap to turn. */
class Gesture {
  private steps = 0;
  private moved = false;
  private recent: Touch[];

  /** `turn` is the action of a tap. */
  constructor(
    private readonly buttons: Buttons,
    private readonly towards: Towards,
    private readonly turn: string,
    private readonly first: Touch,
  ) {
    this.recent = [first];
  }

  move(touch: Touch): void {
    const { buttons } = this;
    const [across, along] = this.between(this.first, touch);
    const [dx, dy] = this.between(this.recent[this.recent.length - 1], touch);
    this.recent = [...this.recent.slice(-3), touch];
    this.moved ||= Math.hypot(across, along) > SLOP;
    // A drop that strays a little must not move the piece.
    const steering = Math.abs(dx) > Math.abs(dy);
    while (steering && Math.abs(across / STEP - this.steps) >= 1) {
      const way = Math.sign(across / STEP - this.steps);
      this.steps += way;
      buttons.tap(way < 0 ? 'left' : 'right', touch.timeStamp);
    }
    if (along > 2 * STEP && !steering && dy > 0) buttons.press('gesture', 'softDrop', touch.timeStamp);
    else if (steering || dy < 0) this.cancel(touch);
  }

  end(touch: Touch): void {
    this.cancel(touch);
    const [from] = this.recent;
    const [dx, dy] = this.between(from, touch);
    const flicked = Math.abs(dy) > Math.max(STEP, 2 * Math.abs(dx), FLICK * (touch.timeStamp - from.timeStamp));
    if (flicked) this.buttons.tap(dy > 0 ? 'hardDrop' : 'hold', touch.timeStamp);
    else if (!this.moved && touch.timeStamp - this.first.timeStamp < TAP_MS)
      this.buttons.tap(this.turn, touch.timeStamp);
  }

  cancel({ timeStamp }: Touch): void {
    this.buttons.release('gesture', timeStamp);
  }

  /** Towards the board's right, and towards its floor. */
  private between(from: Touch, to: Touch): [number, number] {
    let [x, y] = [to.clientX - from.clientX, to.clientY - from.clientY];
    for (let turns = QUARTERS[this.towards]; turns > 0; turns--) [x, y] = [-y, x];
    return [x, y];
  }
}

/** Handlers for the element that takes gestures. It follows one finger at a time. */
export function gestureHandlers(buttons: Buttons, towards: () => Towards): JSX.HTMLAttributes<HTMLDivElement> {
  let current: Gesture | undefined;
  const finish = (how: 'end' | 'cancel') => (event: PointerEvent) => {
    if (!event.isPrimary) return;
    current?.[how](event);
    current = undefined;
  };
  return {
    onPointerDown(event) {
      if (event.pointerType === 'mouse' || !event.isPrimary || (event.target as Element).closest('.banner')) return;
      const { left, width } = event.currentTarget.getBoundingClientRect();
      const turn = event.clientX < left + width / 2 ? 'rotateCcw' : 'rotateCw';
      current = new Gesture(buttons, towards(), turn, event);
    },
    onPointerMove: (event) => event.isPrimary && current?.move(event),
    onPointerUp: finish('end'),
    onPointerCancel: finish('cancel'),
  };
}
