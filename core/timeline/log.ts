// Everything from outside that a game depends on, in order, packed to about two bytes a key.

import * as check from '../check.ts';
import type { Position } from '../engine/arrange.ts';
import { checkHandling, type Handling, LONGEST_EARLY } from '../engine/handling.ts';
import { LONGEST_NAME } from '../engine/menus.ts';
import { BUILT_IN_ACTIONS, SUBFRAMES } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Json } from '../plugin-api.ts';
import { checkMessage } from '../sandbox/requests.ts';

export type Input =
  /** `early` is for a press made while the game waited: how long ago, from 1 to `LONGEST_EARLY`. */
  | { kind: 'key'; action: string; down: boolean; early?: number }
  /** From the same plugin in another player's game. */
  | { kind: 'message'; plugin: string; sender: number; message: Json }
  /** A position set by hand, in practice or in the studio. */
  | { kind: 'arrange'; position: Position }
  | { kind: 'handling'; handling: Handling }
  /** The answer to a menu. */
  | { kind: 'choose'; menu: string; choice: string }
  /** The player paused here. It changes nothing. */
  | { kind: 'pause' };

/** `time` is in sixteenths of a frame from the start. */
export type LogEntry = Input & { time: number };

const AS_JSON = 0xff;
const LAST_TIME = (LIMITS.replayFrames + 1) * SUBFRAMES;

export function frameOf(time: number): number {
  return Math.floor(time / SUBFRAMES);
}

export function checkInput(value: unknown): Input {
  const given = check.record(value, 'an input');
  switch (check.oneOf(given.kind, "an input's kind", ['key', 'message', 'arrange', 'handling', 'choose', 'pause'])) {
    case 'key':
      return {
        kind: 'key',
        action: check.text(given.action, 'action', 64),
        down: check.boolean(given.down, 'down'),
        ...(given.early !== undefined && { early: check.whole(given.early, 'early', 1, LONGEST_EARLY) }),
      };
    case 'message':
      return {
        kind: 'message',
        plugin: check.text(given.plugin, 'plugin', 64),
        sender: check.whole(given.sender, 'sender', -1, 1000),
        message: checkMessage(given.message ?? null),
      };
    case 'arrange':
      checkDepth(given.position, 'position');
      // The game checks the rest, as only it knows its board and pieces.
      return { kind: 'arrange', position: check.record(given.position, 'position') };
    case 'handling':
      return { kind: 'handling', handling: checkHandling(given.handling) };
    case 'choose':
      return {
        kind: 'choose',
        menu: check.text(given.menu, 'menu', LONGEST_NAME),
        choice: check.text(given.choice, 'choice', LONGEST_NAME),
      };
    case 'pause':
      return { kind: 'pause' };
  }
}

/** A place between two entries. */
export interface Cursor {
  /** The bytes before it. */
  at: number;
  /** Of the entry before it. */
  time: number;
}

/**
 * Entries and a cursor, which parts those that have been played from those that are still to come. It decodes one at
 * a time, so that a long log never exists as objects. No byte is ever overwritten, so a view of it stays as it was.
 */
export class Log implements Cursor {
  at = 0;
  time = 0;
  private end: number;

  constructor(private buffer: Uint8Array = new Uint8Array()) {
    this.end = buffer.length;
  }

  /** The entries before the cursor. */
  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.at);
  }

  /** Those after it too. */
  get whole(): Uint8Array {
    return this.buffer.subarray(0, this.end);
  }

  /** Of the entry after the cursor, or Infinity if there is none. */
  get nextTime(): number {
    const { at } = this;
    if (at === this.end) return Infinity;
    const time = this.time + this.readNumber();
    this.at = at;
    if (time >= LAST_TIME)
      throw new Refusal(
        'over-limit',
        { what: 'replay-frames', limit: LIMITS.replayFrames },
        'The inputs run past the limit of 6 hours.',
      );
    return time;
  }

  moveTo({ at, time }: Cursor): void {
    this.at = at;
    this.time = time;
  }

  /** Takes the entry after the cursor, which `nextTime` has shown to be there. Throws a `Refusal` at damage. */
  next(): LogEntry {
    this.time += this.readNumber();
    const { time } = this;
    const code = this.readByte();
    if (code < 2 * BUILT_IN_ACTIONS.length)
      return { kind: 'key', action: BUILT_IN_ACTIONS[code >> 1], down: (code & 1) === 1, time };
    if (code !== AS_JSON) throw this.damaged();
    const length = this.readNumber();
    this.at += length;
    if (this.at > this.end) throw this.damaged();
    try {
      return {
        ...checkInput(JSON.parse(new TextDecoder().decode(this.buffer.subarray(this.at - length, this.at)))),
        time,
      };
    } catch (error) {
      throw error instanceof Refusal
        ? new Refusal('damaged', { what: 'inputs' }, `The inputs are damaged: ${error.message}`)
        : this.damaged();
    }
  }

  /** Forgets the entries after the cursor. */
  cut(): void {
    if (this.at === this.end) return;
    // With no room left in it, the next entry goes into a copy.
    this.buffer = this.bytes;
    this.end = this.at;
  }

  /** At the cursor, in place of all that followed it. */
  add(entry: LogEntry): void {
    this.cut();
    this.writeNumber(entry.time - this.time);
    this.time = entry.time;
    const action = entry.kind === 'key' ? (BUILT_IN_ACTIONS as readonly string[]).indexOf(entry.action) : -1;
    if (entry.kind === 'key' && action >= 0 && !entry.early) {
      this.writeByte(2 * action + (entry.down ? 1 : 0));
      return;
    }
    const json = new TextEncoder().encode(JSON.stringify({ ...entry, time: undefined }));
    this.writeByte(AS_JSON);
    this.writeNumber(json.length);
    for (const byte of json) this.writeByte(byte);
  }

  private writeNumber(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest >>>= 7) this.writeByte((rest & 0x7f) | 0x80);
    this.writeByte(rest);
  }

  private writeByte(byte: number): void {
    if (++this.end > this.buffer.length) {
      const grown = new Uint8Array(2 * this.end + 256);
      grown.set(this.buffer);
      this.buffer = grown;
    }
    this.buffer[this.at] = byte;
    this.at = this.end;
  }

  private damaged(): Refusal {
    return new Refusal('damaged', { what: 'inputs', at: this.at }, `The inputs are damaged at byte ${this.at}.`);
  }

  private readByte(): number {
    if (this.at >= this.end) throw this.damaged();
    return this.buffer[this.at++];
  }

  private readNumber(): number {
    let value = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = this.readByte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw this.damaged();
  }
}

export function writeLog(entries: Iterable<LogEntry>): Uint8Array {
  const log = new Log();
  for (const entry of entries) log.add(entry);
  return log.bytes;
}

export function* readLog(bytes: Uint8Array): Generator<LogEntry> {
  const log = new Log(bytes);
  while (log.nextTime < Infinity) yield log.next();
}

/** The keys of a game. */
export interface Keys {
  actions: readonly string[];
  keys: { has(action: string): boolean };
  menu?: object | null;
}

/** True for a press or a release that the engine would pass over. */
export function isIdle(entry: LogEntry, { actions, keys, menu }: Keys): boolean {
  if (entry.kind !== 'key') return false;
  return keys.has(entry.action) === entry.down || !actions.includes(entry.action) || (entry.down && Boolean(menu));
}
