// The server's copy of one board. It follows its player's inputs, within a window behind the server's clock.

import type { Effect } from '../engine/effects.ts';
import type { Result } from '../engine/state.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { Bounds } from '../timeline/bounds.ts';
import { frameOf } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import { Timeline } from '../timeline/timeline.ts';
import { type Occupant, skillOf } from './bot-levels.ts';
import { applyInput, digestOf, runWithMail, toBase64, unpack } from './lockstep.ts';
import type { Mail, PackedInput, Play, Sync } from './protocol.ts';
import { RoomBot } from './room-bot.ts';
import type { Standing } from './verdict.ts';

/** A board waits this long for its player's inputs, and then goes on without them. */
const PATIENCE_FRAMES = 60;
const MOST_INPUT_BYTES = 2 * 2 ** 20;

export interface SeatSetup extends Occupant {
  stack: Stack;
}

export type Sent = Extract<Effect, { type: 'send' }>;

export class Seat implements Standing {
  readonly side: string;
  readonly bot: RoomBot | undefined;
  /** What its plugins have sent, for the referee to take. */
  readonly outbox: Sent[] = [];
  /** Set when the player's own copy is known to differ. */
  astray = false;
  /** How many frames its inputs have lately taken to arrive. */
  delay = 0;

  private readonly timeline: Timeline;
  private readonly bounds = new Bounds();
  private readonly mail: Mail[] = [];
  /** A `Play` stands after its own inputs, for its frame and its check. */
  private waiting: (PackedInput | Play)[] = [];
  private taken = 0;
  private heard = 0;
  private inputBytes = 0;
  private forfeited: Result | null = null;

  constructor(
    sandbox: Sandbox,
    readonly number: number,
    seed: number,
    { stack, ...occupant }: SeatSetup,
  ) {
    const listener = (effect: Effect): unknown => effect.type === 'send' && this.outbox.push(effect);
    this.timeline = new Timeline(sandbox, stack, { seed, inRoom: true, listener });
    const { team } = this.session.game.stats;
    this.side = team === undefined ? `seat ${number}` : `team ${team}`;
    const skill = skillOf(occupant);
    this.bot = skill && new RoomBot(this.session, number, skill);
  }

  get session(): Session {
    return this.timeline.session;
  }

  get frame(): number {
    return this.session.frame;
  }

  get stats(): Readonly<Record<string, number>> {
    return this.session.game.stats;
  }

  get result(): Result | null {
    return this.session.result ?? this.forfeited;
  }

  /** `clock` is the server's frame as it arrived. Inputs from the future wait for their time. */
  take(play: Play, clock: number): void {
    if (this.result) return;
    this.delay = Math.max(clock - play.frame, this.delay - 0.5);
    this.waiting.push(...play.inputs, play);
  }

  post(mail: Mail): void {
    this.mail.push(mail);
  }

  /** Never runs past `clock`. */
  advance(clock: number): void {
    if (this.bot) {
      // A bot's first move is its most costly, so each starts a moment after the last.
      while (this.frame < clock && !this.result) {
        this.runTo(this.frame + 1);
        if (this.frame > 5 * this.number) this.bot.act();
      }
      return;
    }
    let done = 0;
    for (const next of this.waiting) {
      const frame = Array.isArray(next) ? frameOf(next[0]) : next.frame;
      if (frame > clock || this.result) break;
      this.runTo(frame);
      if (Array.isArray(next)) this.apply(next);
      else this.compare(next);
      done++;
    }
    this.waiting.splice(0, done);
    this.runTo(clock - PATIENCE_FRAMES);
  }

  /** The connection has gone or been replaced: no key stays down, and the count of inputs starts again. */
  unplug(): void {
    this.waiting = [];
    this.taken = this.delay = 0;
    if (!this.result) this.session.releaseAll();
  }

  /** The board catches up first, so that leaving escapes no knockout. */
  forfeit(clock: number): void {
    this.advance(clock);
    this.runTo(clock);
    this.forfeited = { outcome: 'lost', reason: 'left' };
  }

  sync(final: Result | null): Sync {
    const { frame, taken, heard } = this;
    this.astray = false;
    return { type: 'sync', log: toBase64(this.session.log.bytes), frame, taken, heard, mail: [...this.mail], final };
  }

  private runTo(frame: number): void {
    if (!this.result) this.heard += runWithMail(this.timeline, this.mail, frame);
  }

  /** One that a person could not have made is passed over. */
  private apply(input: PackedInput): void {
    const { session } = this;
    if (session.result) return;
    const { state } = session;
    const entry = unpack(input);
    this.taken++;
    // A late input counts for the moment at which it takes effect.
    const breach = this.bounds.take({ ...entry, time: Math.max(entry.time, state.now) }, state);
    if (breach ? breach !== 'idle-key' : entry.time < state.now) this.astray = true;
    if (breach) return;
    const before = session.log.bytes.length;
    applyInput(this.timeline, entry);
    this.inputBytes += session.log.bytes.length - before;
    if (this.inputBytes > MOST_INPUT_BYTES) this.forfeited = { outcome: 'lost', reason: 'tooManyInputs' };
  }

  /** A client that has yet to hear a message will put itself right when it does. */
  private compare({ frame, check }: Play): void {
    if (check && frame === this.frame && check[0] === this.heard && check[1] !== digestOf(this.session))
      this.astray = true;
  }
}
