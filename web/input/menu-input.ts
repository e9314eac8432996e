// What keys, gamepads and fingers mean while a menu is open.
import type { Press } from './buttons.ts';

/** A menu opens in the middle of play, so what comes this soon after was meant for the game. */
const OPENING_MS = 500;
/** So is whatever goes on coming at this pace. */
const RUN_ON_MS = 400;
/** A second press or click this soon after the answer is part of it. */
export const ECHO_MS = 350;

const STEPS: ReadonlyMap<string, number> = new Map([
  ['left', -1],
  ['right', 1],
  ['softDrop', 1],
]);
const TAKING = ['hardDrop', 'rotateCw', 'rotateCcw'];

export type Intent = { move: number } | { take: number };

export class MenuInput {
  private readyAt: number;

  constructor(
    private readonly count: number,
    now: number,
  ) {
    this.readyAt = now + OPENING_MS;
  }

  isReady(now: number): boolean {
    return now >= this.readyAt;
  }

  /** For a press that may have been meant for the game. One that comes too soon prolongs the wait. */
  admits(now: number): boolean {
    if (this.isReady(now)) return true;
    this.readyAt = Math.max(this.readyAt, now + RUN_ON_MS);
    return false;
  }

  /** null for a press that is the menu's but does nothing, and undefined for one that is not the menu's. */
  read({ source, action, repeat }: Press, current: number, now: number): Intent | null | undefined {
    const { count } = this;
    const way = /^(?:Arrow|Pad|Stick)(Up|Down|Left|Right)$/.exec(source)?.[1];
    const step = way ? (way === 'Up' || way === 'Left' ? -1 : 1) : STEPS.get(action ?? '');
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(source)?.[1];
    const confirms = /^(Enter|NumpadEnter|Space|Pad0)$/.test(source);
    const end = ['Home', 'End'].indexOf(source);
    if (action?.startsWith('#') && !confirms) return undefined;
    if (!action && !step && !digit && !confirms && end < 0) return undefined;
    if (repeat || source === 'tap' || source === 'gesture') return null;
    const isMeant = (!action && source !== 'Space') || this.admits(now);
    if (step) return { move: (current + step + count) % count };
    if (end >= 0) return { move: end * (count - 1) };
    const take = digit ? (Number(digit) + 9) % 10 : confirms || TAKING.includes(action ?? '') ? current : count;
    return isMeant && take < count ? { take } : null;
  }
}
