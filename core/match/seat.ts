// The server's copy of one board. It follows its player's inputs, within a window behind the server's clock.

import { toBase64 } from '../base64.ts';
import type { Result } from '../engine/state.ts';
import { PIECES } from '../engine/state.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import { Bounds } from '../timeline/bounds.ts';
import { frameOf } from '../timeline/log.ts';
import type { Seating } from '../timeline/session.ts';
import { type BoardSettings, MatchBoard } from './board.ts';
import { type Occupant, skillOf } from './bot-levels.ts';
import { applyInput, digestOf, runWithMail, unpack } from './lockstep.ts';
import type { Mail, PackedInput, Play, Sync } from './protocol.ts';
import { RoomBot } from './room-bot.ts';

/** A board waits this long for its player's inputs, and then goes on without them. */
const PATIENCE_FRAMES = 60;
const BOT_START_GAP_FRAMES = 7;
/** Bots that cannot wait begin within about a second. A prime, so that their turns fall on different frames. */
const BOT_START_WINDOW_FRAMES = 61;
const MOST_INPUT_BYTES = 2 * 2 ** 20;

export interface SeatSetup extends Occupant, Pick<BoardSettings, 'handling' | 'listener'> {
  stack: Stack;
}

const frameOfWaiting = (next: PackedInput | Play): number => (Array.isArray(next) ? frameOf(next[0]) : next.frame);

export class Seat extends MatchBoard {
  readonly number: number;
  readonly bot: RoomBot | undefined;
  /** Set when the player's own copy is known to differ. */
  astray = false;
  /** How many frames its inputs have lately taken to arrive. */
  delay = 0;
  /** Set if a match hook has ended it. */
  knockedOut: Result | null = null;

  private readonly bounds = new Bounds();
  private readonly mail: Mail[] = [];
  /** A `Play` stands after its own inputs, for its frame and its check. */
  private waiting: (PackedInput | Play)[] = [];
  private botHasBegun = false;
  private taken = 0;
  private heard = 0;
  private inputBytes = 0;

  constructor(sandbox: Sandbox, seating: Seating, seed: number, { stack, handling, listener, ...occupant }: SeatSetup) {
    super(sandbox, stack, { seed, seating, handling, listener });
    this.number = seating.seat;
    const skill = skillOf(occupant);
    this.bot = skill && new RoomBot(this.session, this.number, skill);
  }

  /** `clock` is the server's frame as it arrived. Inputs from the future wait for their time. */
  take(play: Play, clock: number): void {
    if (this.result) return;
    this.delay = Math.max(clock - play.frame, this.delay - 0.5);
    this.waiting.push(...play.inputs, play);
  }

  /** A bot's first move is its most costly, so each begins a moment after the last, for as long as its piece can wait. */
  private get isBotsTurnToBegin(): boolean {
    const { piece, board, rules } = this.session.state;
    const delay = BOT_START_GAP_FRAMES * this.number;
    const canWait = piece && this.session.state.counters[PIECES] === 0 && board.dropDistance(piece) > rules.height / 3;
    return this.frame > (canWait ? delay : delay % BOT_START_WINDOW_FRAMES);
  }

  /** The first frame of the server's clock at which `advance` has work, if no more inputs come. */
  get dueAt(): number {
    if (this.result) return Infinity;
    if (this.bot) return this.frame + 1;
    return Math.min(
      this.frame + PATIENCE_FRAMES + 1,
      this.waiting.length > 0 ? frameOfWaiting(this.waiting[0]) : Infinity,
    );
  }

  post(mail: Mail): void {
    this.mail.push(mail);
  }

  /** Never runs past `clock`, and waits `patience` frames behind it for a person's inputs. */
  advance(clock: number, patience = PATIENCE_FRAMES): void {
    while (this.bot && this.frame < clock && !this.result) {
      this.runTo(this.frame + 1);
      this.botHasBegun ||= this.isBotsTurnToBegin;
      if (this.botHasBegun) this.bot.act();
    }
    let done = 0;
    for (const next of this.waiting) {
      const frame = frameOfWaiting(next);
      if (frame > clock || this.result) break;
      this.runTo(frame);
      if (Array.isArray(next)) this.apply(next);
      else this.compare(next);
      done++;
    }
    if (done > 0) this.waiting.splice(0, done);
    this.runTo(clock - patience);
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
    if (!this.result) this.stopped = { outcome: 'lost', reason: 'left' };
    this.reportEnd();
  }

  knockOut(result: Result): void {
    this.stopped = this.knockedOut = result;
    this.astray = true;
  }

  sync(final: Result | null): Sync {
    const { frame, taken, heard } = this;
    this.astray = false;
    return { type: 'sync', log: toBase64(this.session.log.bytes), frame, taken, heard, mail: [...this.mail], final };
  }

  private runTo(frame: number): void {
    while (!this.result) {
      if (this.mail.length > 0) this.heard += runWithMail(this.timeline, this.mail, this.frame);
      if (this.frame >= frame) break;
      this.step(this.mail.length > 0 ? Math.min(frame, frameOf(this.mail[0].time)) : frame);
    }
    this.reportEnd();
  }

  /** One that a person could not have made is passed over. */
  private apply(input: PackedInput): void {
    const { session } = this;
    if (session.result) return;
    const { state } = session;
    const entry = unpack(input);
    this.taken++;
    // A late input counts for the moment at which it takes effect.
    const breach = this.bounds.take(entry.time < state.now ? { ...entry, time: state.now } : entry, state);
    if (breach ? breach !== 'idle-key' : entry.time < state.now) this.astray = true;
    if (breach) return;
    const before = session.log.at;
    applyInput(this.timeline, entry);
    this.inputBytes += session.log.at - before;
    if (this.inputBytes > MOST_INPUT_BYTES) this.stopped = { outcome: 'lost', reason: 'tooManyInputs' };
  }

  /** A client that has yet to hear a message will put itself right when it does. */
  private compare({ frame, check }: Play): void {
    if (check && frame === this.frame && check[0] === this.heard && check[1] !== digestOf(this.session))
      this.astray = true;
  }
}
