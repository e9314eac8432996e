// The host sees only the frame of the next timer, so frames with none due never cross.

import * as check from '../../check.ts';
import { Refusal } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { NO_TIMER, Word } from '../layout.ts';
import { asError, words } from './host.ts';
import { beforeWrite, type Guest } from './running.ts';
import { traced } from './trace.ts';

interface Timer {
  guest: Guest;
  due: number;
  /** 0 for a timer that runs once. */
  period: number;
  callback: () => unknown;
}

/** In the order that they were set, which is the order in which those of one frame run. */
const timers = new Set<Timer>();

export function addTimer(guest: Guest, name: 'after' | 'every', frames: number, callback: () => void): () => void {
  beforeWrite(`game.${name}`);
  check.whole(frames, `the frames for ${name}`, name === 'every' ? 1 : 0, 1e9);
  if (typeof callback !== 'function') check.refuse(`the callback for ${name}`, 'a function', callback);
  if (timers.size === LIMITS.timers)
    throw asError(
      new Refusal(
        'over-limit',
        { what: 'timers', limit: LIMITS.timers },
        `a game has at most ${LIMITS.timers} timers.`,
      ),
    );
  const timer = { guest, due: words[Word.frame] + frames, period: name === 'every' ? frames : 0, callback };
  timers.add(timer);
  if (timer.due < words[Word.nextTimer]) words[Word.nextTimer] = timer.due;
  return () => {
    beforeWrite('Cancelling a timer');
    timers.delete(timer);
  };
}

export function runTimers(): void {
  const frame = words[Word.frame];
  // A copy, so that a timer set by a timer waits for the next frame.
  for (const timer of [...timers]) {
    if (timer.due > frame || !timers.has(timer)) continue;
    if (timer.period === 0) timers.delete(timer);
    else timer.due = frame + timer.period;
    words[Word.plugin] = timer.guest.index;
    // An async function would swallow its own errors.
    if (traced(timer.callback)() instanceof Promise)
      throw asError(new Refusal('async', {}, "a timer's callback cannot be async."));
  }
  let next = NO_TIMER;
  for (const { due } of timers) if (due < next) next = due;
  words[Word.nextTimer] = next;
}
