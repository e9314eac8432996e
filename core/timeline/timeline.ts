// A game and its log, through which it can move both ways. Nothing else runs a log.

import type { Effect } from '../engine/effects.ts';
import type { Result } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import type { Sandbox } from '../sandbox/machine.ts';
import type { Stack } from '../stack/resolve.ts';
import type { Steps } from '../steps.ts';
import { type Cursor, frameOf, Log, type LogEntry, writeLog } from './log.ts';
import { Session, type SessionSettings } from './session.ts';
import { type Snapshot, Snapshots } from './snapshots.ts';

/** A point in a game: this many frames have passed, and the log has been played up to byte `at`. */
export interface Moment {
  frame: number;
  at: number;
}

/**
 * Keeps an account of the game so far, which goes back when the game does. A snapshot copies its fields but not what
 * they hold, so it may replace their values and never change them.
 */
export interface Follower {
  hear(effect: Effect, now: Moment): void;
  hearInput?(entry: LogEntry, now: Moment): void;
}

export interface TimelineSettings extends SessionSettings {
  /** The inputs that are to come. */
  log?: Uint8Array;
  /** Bytes for snapshots. With none, going back runs the log from its start. */
  memory?: number;
  followers?: readonly Follower[];
  /** Running the log goes no further than this frame, and ends the game there with this result, unless a plugin has failed. */
  stop?: { frame: number; result: Result };
  /** The frame in which the game is said to end. */
  endsAt?: number;
}

/** The work between two snapshots, for each byte that taking one looks at: a few times what that costs. */
const WORK_A_BYTE = 0.3;
/** On a long way, snapshots lie this share of the game apart until its last frames. */
const ON_THE_WAY = { share: 1 / 500, lastFrames: 3600 };

function sharedLength(a: Uint8Array, b: Uint8Array): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a[length] === b[length]) length++;
  return length;
}

/** The constructor throws a `Refusal` for a stack that cannot be played, and running does for a damaged log. */
export class Timeline {
  /** The game at the present moment. Going back may replace it. Inputs made on it directly belong at the log's end. */
  session: Session;
  private readonly snapshots: Snapshots | undefined;
  private readonly followers: readonly Follower[];
  private readonly followersAtStart: object[];
  /** The work at the latest snapshot that is not ahead. */
  private savedWork = 0;
  /** After `rebase`: where each entry ends that this stack has refused. */
  private refused: Set<number> | undefined;

  /** With `original`, it is a fork of that. */
  constructor(
    private readonly sandbox: Sandbox,
    readonly stack: Stack,
    private readonly settings: TimelineSettings,
    original?: Session,
  ) {
    this.followers = settings.followers ?? [];
    this.followersAtStart = this.saveFollowers();
    this.session = this.open(new Log(original?.log.bytes ?? settings.log), original);
    if (settings.memory) this.snapshots = new Snapshots(settings.memory);
    this.takeSnapshot();
  }

  get frame(): number {
    return this.session.frame;
  }

  /** True if it was given a `stop`. */
  get stops(): boolean {
    return this.settings.stop !== undefined;
  }

  /** True once every entry has been played. */
  get drained(): boolean {
    return this.session.log.nextTime === Infinity;
  }

  /** The entries that have taken effect, which give this same game again. */
  get played(): Uint8Array {
    const { refused } = this;
    const { bytes } = this.session.log;
    if (!refused?.size) return bytes;
    const [log, entries] = [new Log(bytes), [] as LogEntry[]];
    while (log.nextTime < Infinity) {
      const entry = log.next();
      if (!refused.has(log.at)) entries.push(entry);
    }
    return writeLog(entries);
  }

  get snapshotBytes(): number {
    return this.snapshots?.bytes ?? 0;
  }

  /** A new input, in place of all that was to come. One that is refused, or follows the game's end, is not kept. */
  apply(entry: LogEntry): void {
    this.advanceTo(frameOf(entry.time));
    const { session } = this;
    if (session.result) return;
    const [work, at] = [session.work, session.log.at];
    session.apply(entry);
    this.forgetAfter(work, at);
    this.considerSnapshot(session.frame);
  }

  /** Forgets all that was to come. */
  cut(): void {
    const { log, work } = this.session;
    log.cut();
    this.forgetAfter(work, log.at);
  }

  /** Plays on until `frame` frames have passed, and then the inputs made before the next. Every effect is heard.
   * It stops early at a menu that the log does not answer. */
  runTo(goal: number): void {
    const { stop, endsAt } = this.settings;
    const frame = Math.min(goal, stop?.frame ?? goal);
    this.advanceTo(frame);
    while (!this.session.result && frameOf(this.session.log.nextTime) <= Math.min(frame, this.frame))
      this.playNext(frame);
    // A piece that was painted over ends its game as the next frame is about to begin.
    if (this.frame === endsAt && this.session.state.buried && !stop) this.advanceTo(endsAt + 1);
    if (stop?.frame === this.frame && !this.session.result?.fault) this.session.state.result = stop.result;
  }

  /** `runTo`, half a second of the game at a time. */
  *stepTo(frame: number): Steps<void> {
    for (let next = this.frame + 30; next < frame && !this.session.result; next += 30) {
      this.runTo(next);
      yield next / frame;
    }
    this.runTo(frame);
  }

  /** Ends as `runTo` would from the start, by the shortest way. Only the effects of that way are heard. */
  seek(frame: number): void {
    const { work } = this.session;
    const snapshot = this.snapshots?.latest((each) => each.frame <= frame);
    // A game can end while trying to leave its last frame.
    const isPast = this.session.result ? frame <= this.frame : frame < this.frame;
    if (isPast || (snapshot && snapshot.work > work)) this.restore(snapshot);
    this.runTo(frame);
  }

  /**
   * Takes another log for the same game, and keeps what it knows of the part that both share. It is left somewhere in
   * that part, no later than the frame `trusted`.
   */
  rewrite(bytes: Uint8Array, trusted = Infinity): void {
    const { session } = this;
    const shared = sharedLength(session.log.whole, bytes);
    const log = new Log(bytes);
    const holds = (moment: Cursor & Moment): boolean => {
      if (moment.at > shared || moment.frame > trusted) return false;
      log.moveTo(moment);
      return frameOf(log.nextTime) >= moment.frame;
    };
    this.snapshots?.keep(holds);
    const present = { at: session.log.at, time: session.log.time, frame: session.frame };
    session.log = log;
    if (session.result || !holds(present)) this.restore(this.snapshots?.latest(() => true));
  }

  /** A game of its own from this moment, with this past and nothing to come. It has only the listeners that it is given. */
  fork(settings: Pick<TimelineSettings, 'listener' | 'onInput' | 'memory'> = {}): Timeline {
    const { seed, handling, saved, inRoom, seating, trace, budget } = this.settings;
    const fork = new Timeline(
      this.sandbox,
      this.stack,
      { seed, handling, saved, inRoom, seating, trace, budget, ...settings },
      this.session,
    );
    fork.refused = this.refused && new Set([...this.refused].filter((end) => end <= this.session.log.at));
    return fork;
  }

  /** The same seed and log under `stack`, at its start. It passes over any position or answer that does not fit that stack. */
  rebase(stack: Stack, settings: Omit<TimelineSettings, 'seed' | 'handling' | 'log'> = {}): Timeline {
    const { seed, handling, saved, inRoom, seating, budget } = this.settings;
    const log = this.session.log.whole;
    const rebased = new Timeline(this.sandbox, stack, {
      seed,
      handling,
      saved,
      inRoom,
      seating,
      budget,
      log,
      ...settings,
    });
    rebased.refused = new Set();
    return rebased;
  }

  /** The board, the stats and the log stay readable. */
  close(): void {
    this.session.close();
    this.snapshots?.keep(() => false);
  }

  private forgetAfter(work: number, at: number): void {
    this.snapshots?.keep((snapshot) => snapshot.work <= work);
    for (const end of this.refused ?? []) if (end > at) this.refused?.delete(end);
  }

  private open(log: Log, original?: Session): Session {
    const { settings, followers } = this;
    let session: Session | undefined;
    const now = (frame: number): Moment => ({ frame, at: session?.log.at ?? 0 });
    const followed: Partial<SessionSettings> = {
      listener(effect) {
        for (const follower of followers) follower.hear(effect, now(effect.frame));
        settings.listener?.(effect);
      },
      onInput(entry) {
        for (const follower of followers) follower.hearInput?.(entry, now(frameOf(entry.time)));
        settings.onInput?.(entry);
      },
    };
    // A game that nobody listens to makes no effects.
    const sessionSettings = followers.length > 0 ? { ...settings, ...followed } : settings;
    session = new Session(this.sandbox, this.stack, sessionSettings, original?.save());
    session.log = log;
    log.moveTo(original?.log ?? { at: 0, time: 0 });
    return session;
  }

  /** Plays the entries of the frames before `frame`, and lets those frames pass. */
  private advanceTo(frame: number): void {
    const { session } = this;
    while (!session.result && session.frame < frame) {
      const next = frameOf(session.log.nextTime);
      if (next <= session.frame) this.playNext(frame);
      else if (session.state.isStill) return;
      else {
        session.game.stepTowards(Math.min(next, frame));
        this.considerSnapshot(frame);
      }
    }
  }

  private playNext(goal: number): void {
    const { session } = this;
    const entry = session.log.next();
    try {
      session.perform(entry);
    } catch (error) {
      if (!(this.refused && error instanceof Refusal)) throw error;
      this.refused.add(session.log.at);
    }
    this.considerSnapshot(goal);
  }

  private considerSnapshot(goal: number): void {
    const { session, snapshots } = this;
    if (!snapshots) return;
    const { work } = session;
    const isFar = goal - session.frame > ON_THE_WAY.lastFrames;
    const spacing = Math.max(WORK_A_BYTE * session.size, isFar ? ON_THE_WAY.share * work : 0);
    if (work - this.savedWork < spacing) return;
    // An earlier pass may have left one here.
    this.savedWork = snapshots.latest((each) => each.work <= work)?.work ?? 0;
    if (work - this.savedWork >= spacing) this.takeSnapshot();
  }

  private takeSnapshot(): void {
    const { session, snapshots } = this;
    if (!snapshots || session.result) return;
    const { frame, work, log } = session;
    snapshots.add({
      frame,
      work,
      at: log.at,
      time: log.time,
      session: session.save(),
      followers: this.saveFollowers(),
    });
    this.savedWork = work;
  }

  private saveFollowers(): object[] {
    return this.followers.map((follower) => ({ ...follower }));
  }

  /** With no snapshot, to the start. */
  private restore(snapshot: Snapshot | undefined): void {
    const { session } = this;
    for (const [index, follower] of this.followers.entries())
      Object.assign(follower, (snapshot?.followers ?? this.followersAtStart)[index]);
    this.savedWork = snapshot?.work ?? 0;
    if (snapshot) {
      session.restore(snapshot.session);
      session.log.moveTo(snapshot);
    } else {
      session.close();
      this.session = this.open(session.log);
    }
  }
}
