// What a person could have done at the keys. A ranked run and a board in a room hold nothing else.
import { SUBFRAMES } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { frameOf, isIdle, type Keys, type LogEntry } from './log.ts';

/** Rolling, the fastest way that people press, reaches about 30 a second. */
const PRESSES = { most: 120, frames: 60 };
/** Of pauses, and of changes of handling: this many of each, and one more for each second of the game. */
const SPARE = 100;
/** No frame passes while a menu is open, so a game may be all answers. */
const ANSWERS = { spare: 1000, aSecond: 10 };

/** No log within these bounds is longer. An entry is longest as JSON, with the longest name that an action can have. */
export function mostLogBytes(frames: number): number {
  const seconds = 1 + Math.floor(frames / 60);
  return 2 * PRESSES.most * seconds * 110 + (SPARE + seconds) * 300 + (ANSWERS.spare + ANSWERS.aSecond * seconds) * 200;
}

const WHY = {
  arrange: 'A game whose board was set by hand is not ranked.',
  message: 'A game with messages from other players is not ranked.',
  'idle-key': 'A game with keys that do nothing, such as a release without a press, is not ranked.',
  presses: `A game with more than ${PRESSES.most} presses in one second is not ranked.`,
  pause: `A game with more than ${SPARE} pauses, and one for each second played, is not ranked.`,
  handling: `A game with more than ${SPARE} changes of handling, and one for each second played, is not ranked.`,
  choose: `A game with more than ${ANSWERS.spare} answers to menus, and ${ANSWERS.aSecond} for each second played, is not ranked.`,
  saved:
    'A game that begins with progress from an unranked game is not ranked. Reset that progress to be ranked again.',
  padding: 'A game whose log holds more than its inputs is not ranked.',
};

export type Breach = keyof typeof WHY;

export function notRanked(because: Breach, frame?: number): Refusal {
  return new Refusal('not-ranked', { because, frame }, WHY[because]);
}

/** Is given one game's inputs, in order. */
export class Bounds {
  /** The frames of the latest presses, in a ring. */
  private readonly pressed = new Array<number>(PRESSES.most).fill(-Infinity);
  private next = 0;
  private readonly counts = { pause: 0, handling: 0, choose: 0 };

  /** Counts `entry`, unless it gives the bound that it would break. `game` is as it stands before the entry. */
  take(entry: LogEntry, game: Keys): Breach | undefined {
    if (entry.kind === 'arrange' || entry.kind === 'message') return entry.kind;
    if (entry.kind !== 'key') {
      const seconds = Math.floor(entry.time / (60 * SUBFRAMES));
      const most = entry.kind === 'choose' ? ANSWERS.spare + ANSWERS.aSecond * seconds : SPARE + seconds;
      if (this.counts[entry.kind] >= most) return entry.kind;
      this.counts[entry.kind]++;
      return undefined;
    }
    if (isIdle(entry, game)) return 'idle-key';
    if (!entry.down) return undefined;
    const frame = frameOf(entry.time);
    if (frame - this.pressed[this.next] < PRESSES.frames) return 'presses';
    this.pressed[this.next] = frame;
    this.next = (this.next + 1) % PRESSES.most;
    return undefined;
  }
}
