// The page's handle on a game that runs in a worker.

import type { Effect } from '../../core/engine/effects.ts';
import { SUBFRAMES } from '../../core/engine/state.ts';
import type { PieceView, View } from '../../core/engine/view.ts';
import { messageOf } from '../../core/errors.ts';
import type { Replay } from '../../core/replay/replay.ts';
import type { Summary } from '../../core/replay/summary.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import type { Input } from '../../core/timeline/log.ts';
import { Clock } from './clock.ts';
import { EarlyKeys } from './early-keys.ts';
import { prefetchAssets } from './prefetch.ts';
import type { GameSetup, Update } from './worker/game.ts';
import type { WorkerClient } from './worker-client.ts';

export type Phase = 'opening' | 'countdown' | 'running' | 'paused' | 'over' | 'failed';

export interface StartSettings extends GameSetup {
  countdownMs?: number;
  /** Wait for `resume`. */
  paused?: boolean;
  /** The moment of frame 0, for a game on a clock that it shares with others. Such a game never waits. */
  startsAt?: number;
}

/** Called once an animation frame, with what has happened since the last call. */
export type Watcher = (effects: readonly Effect[], now: number) => void;

/** Whatever has a view and says when it changes. A `GameClient` is one. */
export interface Showable {
  readonly view: View | undefined;
  readonly pieces: readonly PieceView[];
  watch(watcher: Watcher): () => void;
}

export class GameClient {
  phase: Phase = 'opening';
  view: View | undefined;
  /** The set that is dealt. */
  pieces: PieceView[] = [];
  stack: Stack | undefined;
  settings: StartSettings | undefined;
  /** Why the phase is 'failed'. A plugin's fault is not here but in the view's result. */
  problem = '';
  /** The number that the countdown shows. */
  count = 0;
  /** Rises with each `start`. */
  round = 0;
  /** Tells a menu from a like one that follows it. */
  menusAnswered = 0;
  /** Rises whenever anything above changes. */
  revision = 0;

  /** Hears each update, for what a room or a playtest adds to it. */
  onUpdate: ((update: Update) => void) | undefined;

  readonly earlyKeys = new EarlyKeys();

  private readonly clock = new Clock();
  private readonly watchers = new Set<Watcher>();
  private effects: Effect[] = [];
  private startsAt = 0;
  private pausedAt = 0;
  private logsPauseFrom = 0;
  private advancing = false;
  private animation = requestAnimationFrame((now) => this.paint(now));

  constructor(protected readonly worker: WorkerClient) {}

  /** Begins a new game. A stack that is refused gives the phase 'failed'. */
  async start(stack: Stack, settings: StartSettings): Promise<void> {
    const round = ++this.round;
    this.stack = stack;
    this.settings = settings;
    this.effects = [];
    this.logsPauseFrom = 0;
    this.enter('opening');
    await this.follow(this.worker.call('open', stack, settings));
    if (round !== this.round || this.phase !== 'opening') return;
    void prefetchAssets(stack, () => round === this.round);
    this.pausedAt = (this.view?.frame ?? 0) * SUBFRAMES;
    this.startsAt = performance.now() + (settings.countdownMs ?? 0);
    if (settings.startsAt !== undefined) {
      this.retime(settings.startsAt);
      this.enter('countdown');
    } else if (settings.paused || document.hidden) this.enter('paused');
    else if (settings.countdownMs) this.enter('countdown');
    else this.run(this.startsAt);
  }

  /** Goes on with the game that `replace` puts in the worker. If that rejects, this one is kept, paused. */
  async swap(stack: Stack, replace: () => Promise<Update>): Promise<void> {
    const { round } = this;
    const wasPaused = this.phase === 'paused';
    this.pause();
    const update = await replace();
    if (round !== this.round) return;
    this.stack = stack;
    this.pausedAt = update.view.frame * SUBFRAMES;
    this.enter('paused');
    this.take(update);
    if (!wasPaused) this.resume();
  }

  /** `moment` is the event's own time stamp, so that a late event still counts for when it happened. */
  key(action: string, down: boolean, moment: number): void {
    if (this.phase === 'running' || (this.phase === 'paused' && !down))
      this.sendKey({ kind: 'key', action, down }, moment);
  }

  /** Any other input, now. Rejects if it is refused, and the game goes on. */
  async input(input: Input): Promise<void> {
    const { round } = this;
    const time = this.settings?.bot ? 0 : this.timeAt(performance.now());
    const update = await this.worker.call('apply', { ...input, time });
    if (round === this.round) this.take(update);
  }

  /** Answers the menu that is open. */
  async choose(choice: string): Promise<void> {
    const menu = this.view?.menu?.menu;
    if (menu === undefined) return;
    const answer = this.worker.call('apply', { kind: 'choose', menu, choice, time: this.timeAt(performance.now()) });
    const { round } = this;
    // It is refused if the game has just been replaced by one with another menu.
    const update = await answer.catch(() => undefined);
    if (round !== this.round) return;
    this.menusAnswered++;
    // The player need not be told what they chose.
    if (update) this.take({ ...update, effects: update.effects.filter(({ type }) => type !== 'choose') });
  }

  pause(): void {
    if (this.phase !== 'running' && this.phase !== 'countdown') return;
    const begun = this.phase === 'running';
    this.pausedAt = this.timeAt(performance.now());
    this.enter('paused');
    // One pause in the log for each second of the game is all that a ranked run may hold.
    if (!begun || this.isStill || this.settings?.bot || this.pausedAt < this.logsPauseFrom) return;
    this.logsPauseFrom = this.pausedAt + 60 * SUBFRAMES;
    void this.follow(this.worker.call('apply', { kind: 'pause', time: this.pausedAt }));
  }

  resume(moment: number = performance.now()): void {
    if (this.phase === 'paused') this.run(moment);
  }

  /** Moves a paused game on. */
  async step(frames = 1): Promise<void> {
    if (this.phase !== 'paused') return;
    const frame = Math.floor(this.pausedAt / SUBFRAMES) + frames;
    this.pausedAt = frame * SUBFRAMES;
    await this.follow(this.worker.call('advance', frame));
  }

  /** Makes `startsAt` the moment of frame 0. */
  retime(startsAt: number): void {
    this.startsAt = startsAt;
    this.pausedAt = 0;
    this.clock.set(startsAt, 0);
  }

  /** Takes an update that no input caused. A server's correction may even undo the end of the game. */
  async amend(update: Promise<Update>): Promise<void> {
    const { round } = this;
    await this.follow(update);
    if (round === this.round && this.phase === 'over' && !this.view?.result) this.run(this.startsAt);
  }

  /** Stops the game with a message. */
  fail(problem: string): void {
    this.problem = problem;
    this.enter('failed');
  }

  /** The game so far. */
  replay(): Promise<Replay> {
    return this.worker.call('replay');
  }

  summary(): Promise<Summary> {
    return this.worker.call('summary');
  }

  /** Returns a function that stops the calls. */
  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  close(): void {
    this.round++;
    this.phase = 'over';
    cancelAnimationFrame(this.animation);
    this.worker.retire();
  }

  /** A menu waits for the player, and no frame can pass. */
  private get isStill(): boolean {
    const { view } = this;
    return Boolean(view?.menu) && view?.menuFrames === null && !this.settings?.bot;
  }

  private timeAt(moment: number): number {
    return this.phase === 'running' && !this.isStill ? this.clock.timeAt(moment) : this.pausedAt;
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    this.revision++;
  }

  private run(now: number): void {
    this.clock.set(now, this.pausedAt);
    this.enter('running');
    for (const [press, moment] of this.earlyKeys.pressesAt(now)) this.sendKey(press, moment);
  }

  private sendKey(key: Input, moment: number): void {
    if (!this.settings?.bot) void this.follow(this.worker.call('apply', { ...key, time: this.timeAt(moment) }));
  }

  private take(update: Update): void {
    const { view, effects, pieces, newPieces } = update;
    this.onUpdate?.(update);
    const wasStill = this.isStill;
    this.view = view;
    if (this.isStill) this.pausedAt = view.frame * SUBFRAMES;
    else if (wasStill && this.phase === 'running') this.clock.set(performance.now(), this.pausedAt);
    this.pieces = pieces ?? newPieces ?? this.pieces;
    if (effects.some(({ type }) => type === 'choose')) this.menusAnswered++;
    this.effects = this.effects.concat(effects);
    this.enter(view.result ? 'over' : this.phase);
  }

  private async follow(call: Promise<Update>): Promise<void> {
    const { round } = this;
    try {
      const update = await call;
      if (round === this.round) this.take(update);
    } catch (error) {
      if (round === this.round && this.phase !== 'failed') this.fail(messageOf(error));
    }
  }

  private countDown(now: number): void {
    const count = Math.min(3, Math.ceil((3 * (this.startsAt - now)) / (this.settings?.countdownMs ?? 1)));
    if (count !== this.count) this.revision++;
    this.count = count;
    if (count <= 0) this.run(this.startsAt);
  }

  private advance(now: number): void {
    const frame = this.clock.frameToPaint(now);
    if (this.advancing || frame <= (this.view?.frame ?? 0)) return;
    this.advancing = true;
    void this.follow(this.worker.call('advance', frame)).then(() => {
      this.advancing = false;
    });
  }

  private paint(now: number): void {
    this.animation = requestAnimationFrame((next) => this.paint(next));
    if (this.phase === 'countdown') this.countDown(now);
    const effects = this.effects.splice(0);
    for (const watcher of this.watchers) watcher(effects, now);
    // After the watchers, one of which reads the gamepads.
    if (this.phase === 'running' && !this.isStill) this.advance(now);
  }
}
