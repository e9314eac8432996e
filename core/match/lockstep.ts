// What the server's copy of a board and the player's own must do alike.
import type { LogEntry } from '../timeline/log.ts';
import { frameOf } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Mail, PackedInput } from './protocol.ts';

/** Nothing, for an entry that is not the player's to send. */
export function pack(entry: LogEntry): PackedInput | undefined {
  if (entry.kind === 'key' && entry.down && entry.early) return [entry.time, entry.action, 1, entry.early];
  if (entry.kind === 'key') return [entry.time, entry.action, entry.down ? 1 : 0];
  if (entry.kind === 'choose') return [entry.time, entry.menu, entry.choice];
  return entry.kind === 'handling' ? [entry.time, entry.handling] : undefined;
}

export function unpack(input: PackedInput): LogEntry {
  const [time] = input;
  if (input.length === 2) return { kind: 'handling', handling: input[1], time };
  if (input.length === 4) return { kind: 'key', action: input[1], down: true, early: input[3], time };
  const [, name, value] = input;
  return typeof value === 'string'
    ? { kind: 'choose', menu: name, choice: value, time }
    : { kind: 'key', action: name, down: value === 1, time };
}

/** An answer that comes too late, or to a menu that only one copy of the board has, is passed over. */
export function applyInput(timeline: Timeline, entry: LogEntry): void {
  if (entry.kind === 'choose') {
    const { menu } = timeline.session.state;
    if (menu?.menu !== entry.menu || !menu.choices.some(({ id }) => id === entry.choice)) return;
  }
  timeline.apply(entry);
}

/** Runs a board to `frame`, taking each message off `mail` at the start of its frame. Returns how many it took. */
export function runWithMail(timeline: Timeline, mail: Mail[], frame: number): number {
  let heard = 0;
  for (; mail.length > 0 && frameOf(mail[0].time) <= frame && !timeline.session.result; heard++)
    timeline.apply(mail.shift() as Mail);
  timeline.runTo(frame);
  return heard;
}

/** Tells two copies of a board apart. It is no defence: a client that lies only misses its correction. */
export function digestOf({ state: { board, piece, counters, statNames } }: Session): number {
  let hash = 0x811c9dc5;
  const mix = (value: number): void => {
    hash = Math.imul(hash ^ value, 0x01000193);
  };
  for (let index = board.stackHeight() * board.width - 1; index >= 0; index--) if (board.styles[index]) mix(index);
  for (let index = 0; index < statNames.length; index++) mix(counters[index]);
  if (piece) for (const value of [piece.x, piece.y, piece.rotation]) mix(value);
  return hash >>> 0;
}
