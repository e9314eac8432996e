// A player's own copy of their board. It acts on inputs at once, and runs its log again when it was wrong.
import type { Listener } from '../engine/effects.ts';
import type { Result } from '../engine/state.ts';
import { Playback } from '../replay/playback.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { LogEntry } from '../timeline/log.ts';
import { Session } from '../timeline/session.ts';
import { digestOf, fromBase64, runWithMail, unpack } from './lockstep.ts';
import {
  type BoardMessage,
  frameOf,
  type Mail,
  type PackedInput,
  type Play,
  ROOM_LIMITS,
  type RoundStart,
  type Sync,
} from './protocol.ts';

/** Inputs leave this often, and at once when a plugin has sent something or the game has ended. */
const REPORT_FRAMES = 6;

/** Notes each input as it took effect, whether a person or a bot made it. */
class Watched extends Session {
  onInput: ((input: PackedInput) => void) | undefined;

  override apply(entry: LogEntry): void {
    this.advanceTo(frameOf(entry.time));
    if (this.result) return;
    super.apply(entry);
    if (entry.kind === 'key') this.onInput?.([this.state.now, entry.action, entry.down ? 1 : 0]);
    else if (entry.kind === 'handling') this.onInput?.([this.state.now, entry.handling]);
  }
}

export class Prediction {
  /** A correction replaces it. */
  session: Session;
  /** How many times the log has been run again. */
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

  /** `first` is the first `sync` on this connection. `listener` hears nothing of a log that is run again. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly stack: Stack,
    private readonly round: RoundStart,
    first: Sync,
    private readonly listener?: Listener,
  ) {
    this.base = first;
    this.mail = [...first.mail];
    this.session = this.rerun();
  }

  get final(): Result | null {
    return this.base.final;
  }

  hear(message: BoardMessage): void {
    if (message.type === 'sync') {
      this.inputs = message.final ? [] : this.inputs.slice(message.taken - this.base.taken);
      this.base = message;
      this.mail = [...message.mail];
    } else {
      this.mail.push(...message.mail);
      this.undelivered.push(...message.mail);
      if (message.mail.every(({ time }) => frameOf(time) > this.session.frame)) return;
    }
    this.corrections++;
    this.session.close();
    this.session = this.rerun();
  }

  advanceTo(frame: number): void {
    if (this.final) return;
    this.frame = Math.max(this.frame, frame);
    runWithMail(this.session, this.undelivered, frame);
  }

  /** A key or a change of handling. */
  apply(entry: LogEntry): void {
    this.advanceTo(frameOf(entry.time));
    if (!this.final) this.session.apply(entry);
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
    this.session.close();
  }

  private rerun(): Session {
    const { base } = this;
    let live = false;
    const session = new Watched(this.sandbox, this.stack, {
      seed: this.round.seed,
      listener: (effect) => {
        if (!live) return;
        if (effect.type === 'send') this.reportAt = 0;
        this.listener?.(effect);
      },
    });
    new Playback(session, fromBase64(base.log)).runTo(base.frame);
    this.undelivered = [...this.mail];
    for (const input of this.inputs) {
      runWithMail(session, this.undelivered, frameOf(input[0]));
      session.apply(unpack(input));
    }
    if (!base.final) runWithMail(session, this.undelivered, this.frame);
    live = true;
    session.onInput = (input) => {
      this.inputs.push(input);
      this.unsent.push(input);
    };
    return session;
  }
}
