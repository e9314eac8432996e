// A player's own copy of their board. It acts on inputs at once, and goes back when it was wrong.

import { fromBase64 } from '../base64.ts';
import type { Listener } from '../engine/effects.ts';
import type { Result } from '../engine/state.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { LogEntry } from '../timeline/log.ts';
import { frameOf } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import { SNAPSHOT_BYTES } from '../timeline/snapshots.ts';
import { type Follower, Timeline } from '../timeline/timeline.ts';
import { applyInput, digestOf, pack, runWithMail, unpack } from './lockstep.ts';
import {
  type BoardMessage,
  type Mail,
  type PackedInput,
  type Play,
  ROOM_LIMITS,
  type RoundStart,
  type Sync,
} from './protocol.ts';

/** Inputs leave this often, and at once when a plugin has sent something or the game has ended. */
const REPORT_FRAMES = 6;

/** The server finds that two copies differ within about a second, so what is older than this was right. */
const DOUBTED_FRAMES = 180;

export class Prediction {
  readonly timeline: Timeline;
  /** How many times it has gone back. */
  corrections = 0;

  private base: Sync;
  /** All that has come since `base`. */
  private inputs: PackedInput[] = [];
  private mail: Mail[];
  private undelivered: Mail[] = [];
  private unsent: PackedInput[] = [];
  private frame = 0;
  private reportAt = 0;
  private reported: Result | null = null;
  /** While it goes over the past, nothing is news. */
  private correcting = true;

  /** `first` is the first `sync` on this connection. `listener` hears nothing of a log that is run again. */
  constructor(
    sandbox: Sandbox,
    stack: Stack,
    private readonly round: RoundStart,
    first: Sync,
    listener?: Listener,
    followers?: readonly Follower[],
  ) {
    this.base = first;
    this.mail = [...first.mail];
    this.timeline = new Timeline(sandbox, stack, {
      seed: round.seed,
      inRoom: true,
      seating: round.you ? { seat: round.you.seat, seats: round.you.seats } : undefined,
      memory: SNAPSHOT_BYTES,
      followers,
      listener: (effect) => {
        if (this.correcting) return;
        if (effect.type === 'send') this.reportAt = 0;
        listener?.(effect);
      },
      onInput: (entry) => this.correcting || this.note(entry),
    });
    this.correct(() => this.returnToBase());
  }

  get session(): Session {
    return this.timeline.session;
  }

  get final(): Result | null {
    return this.base.final;
  }

  hear(message: BoardMessage): void {
    if (message.type === 'sync') {
      this.inputs = message.final ? [] : this.inputs.slice(message.taken - this.base.taken);
      this.base = message;
      this.mail = [...message.mail];
      this.correct(() => this.returnToBase());
    } else {
      this.mail.push(...message.mail);
      this.undelivered.push(...message.mail);
      const due = frameOf(message.mail[0]?.time ?? Infinity);
      if (due > this.session.frame) return;
      this.correct(() => (due > this.base.frame ? this.returnToBefore(due) : this.returnToBase()));
    }
    this.corrections++;
  }

  advanceTo(frame: number): void {
    if (this.final) return;
    this.frame = Math.max(this.frame, frame);
    runWithMail(this.timeline, this.undelivered, frame);
  }

  /** A key, a change of handling or an answer. */
  apply(entry: LogEntry): void {
    this.advanceTo(frameOf(entry.time));
    if (!this.final) applyInput(this.timeline, entry);
  }

  /** What is due to be sent to the server. */
  report(): Play[] {
    const { session } = this;
    const frame = Math.max(this.frame, session.frame);
    if (this.final || (frame < this.reportAt && session.result === this.reported)) return [];
    this.reported = session.result;
    this.reportAt = frame + REPORT_FRAMES;
    const play = { type: 'play', round: this.round.round } as const;
    const plays: Play[] = [];
    while (this.unsent.length > ROOM_LIMITS.inputsAtOnce) {
      const inputs = this.unsent.splice(0, ROOM_LIMITS.inputsAtOnce);
      plays.push({ ...play, frame: frameOf(inputs[inputs.length - 1][0]), inputs });
    }
    const heard = this.base.heard + this.mail.length - this.undelivered.length;
    return [...plays, { ...play, frame, inputs: this.unsent.splice(0), check: [heard, digestOf(session)] }];
  }

  close(): void {
    this.timeline.close();
  }

  /** Keeps each input as it took effect, whether a person or a bot made it. */
  private note(entry: LogEntry): void {
    const input = pack(entry);
    if (!input) return;
    this.inputs.push(input);
    this.unsent.push(input);
  }

  /** `goBack` gives the inputs that are to be made again. */
  private correct(goBack: () => PackedInput[]): void {
    const { timeline } = this;
    this.correcting = true;
    for (const input of goBack()) {
      runWithMail(timeline, this.undelivered, frameOf(input[0]));
      applyInput(timeline, unpack(input));
    }
    if (!this.final) runWithMail(timeline, this.undelivered, this.frame);
    this.correcting = false;
  }

  private returnToBase(): PackedInput[] {
    const { base, timeline } = this;
    timeline.rewrite(fromBase64(base.log), Math.max(0, base.frame - DOUBTED_FRAMES));
    timeline.seek(base.frame);
    this.undelivered = [...this.mail];
    return this.inputs;
  }

  /** Mail comes at the start of its frame, before any input. */
  private returnToBefore(frame: number): PackedInput[] {
    const { timeline, inputs, mail } = this;
    timeline.seek(frame - 1);
    timeline.cut();
    this.undelivered = mail.slice(mail.findLastIndex(({ time }) => frameOf(time) < frame) + 1);
    return inputs.slice(inputs.findLastIndex(([time]) => frameOf(time) < frame) + 1);
  }
}
