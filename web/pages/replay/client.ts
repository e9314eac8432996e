// The page's handle on a replay that runs in a worker.

import type { Mistake } from '../../../core/bot/review.ts';
import type { Effect } from '../../../core/engine/effects.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import { messageOf } from '../../../core/errors.ts';
import type { Watcher } from '../../game/client.ts';
import { FRAME_MS } from '../../game/clock.ts';
import type { OpenedReplay, ReplayFrame } from '../../game/worker/replay-viewer.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { workerUntil } from '../../ui/worker-until.ts';
import { holdAssetsOf } from './assets.ts';
import { ReviewClient } from './review-client.ts';

export const SPEEDS: readonly number[] = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** A hidden tab gets no animation frames, and should come back where it was left. */
const LONGEST_STEP_MS = 100;
const FASTEST_AUDIBLE = 2;

export class ReplayClient {
  playing = true;
  speed = 1;
  problem = '';
  pieces: PieceView[];
  /** Rises whenever there is something new to draw. */
  revision = 0;

  private chosen: Mistake | undefined;
  private position = 0;
  private jumped = false;
  private asking = false;
  private lastPaint = performance.now();
  private effects: Effect[] = [];
  private readonly watchers = new Set<Watcher>();
  private animation = requestAnimationFrame((now) => this.paint(now));

  private constructor(
    private readonly worker: WorkerClient,
    readonly opened: OpenedReplay,
    public shown: ReplayFrame,
    readonly review: ReviewClient,
  ) {
    this.pieces = opened.pieces;
  }

  /** The player and its worker last until `signal` aborts. */
  static async open(file: Uint8Array, signal: AbortSignal): Promise<ReplayClient> {
    const worker = await workerUntil(signal);
    const opened = await worker.call('openReplay', file);
    holdAssetsOf(opened.replay);
    const review = new ReviewClient(await workerUntil(signal), file);
    signal.addEventListener('abort', () => review.stop());
    const player = new ReplayClient(worker, opened, await worker.call('show', 0, false), review);
    signal.addEventListener('abort', () => cancelAnimationFrame(player.animation));
    return player;
  }

  get view(): View {
    const { view } = this.shown;
    // Beside the two moves, the ghost would look like a third.
    return this.mistake ? { ...view, ghost: [] } : view;
  }

  /** The frame that is wanted. The view may be on its way there. */
  get frame(): number {
    return Math.floor(this.position);
  }

  get frames(): number {
    return this.opened.replay.frames;
  }

  /** The one that was chosen, while its frame stands on the screen. */
  get mistake(): Mistake | undefined {
    return !this.playing && this.chosen?.frame === this.shown.view.frame ? this.chosen : undefined;
  }

  showMistake(mistake: Mistake): void {
    this.chosen = mistake;
    this.play(false);
    this.seek(mistake.frame);
  }

  seek(frame: number): void {
    this.position = Math.max(0, Math.min(this.frames, frame));
    this.jumped = true;
    this.revision++;
  }

  play(playing: boolean): void {
    if (playing && this.frame === this.frames) this.seek(0);
    this.playing = playing;
    this.revision++;
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.revision++;
  }

  stepFrame(way: 1 | -1): void {
    this.play(false);
    this.seek(this.frame + way);
  }

  /** To the next lock, or the last one. */
  stepPiece(way: 1 | -1): void {
    const { locks } = this.opened.summary;
    const { frame, frames } = this;
    this.play(false);
    this.seek(way > 0 ? (locks.find((at) => at > frame) ?? frames) : (locks.findLast((at) => at < frame) ?? 0));
  }

  async fumen(what: 'position' | 'game'): Promise<string> {
    this.play(false);
    await this.show(false);
    return this.worker.call('fumen', what);
  }

  watch(watcher: Watcher): () => void {
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  private async show(audible: boolean): Promise<void> {
    this.shown = await this.worker.call('show', this.frame, audible);
    this.pieces = this.shown.newPieces ?? this.pieces;
    this.effects = this.effects.concat(this.shown.effects);
    this.revision++;
  }

  /** One question at a time, so that a drag costs only the seeks that there is time to show. */
  private async catchUp(): Promise<void> {
    if (this.asking || this.problem || this.frame === this.view.frame) return;
    const audible = !this.jumped && this.speed <= FASTEST_AUDIBLE;
    this.asking = true;
    this.jumped = false;
    try {
      await this.show(audible);
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.asking = false;
    this.revision++;
  }

  private paint(now: number): void {
    this.animation = requestAnimationFrame((next) => this.paint(next));
    const passed = Math.max(0, Math.min(LONGEST_STEP_MS, now - this.lastPaint));
    this.lastPaint = now;
    if (this.playing) {
      this.position = Math.min(this.frames, this.position + (this.speed * passed) / FRAME_MS);
      if (this.position === this.frames) this.play(false);
    }
    const effects = this.effects.splice(0);
    for (const watcher of this.watchers) watcher(effects, now);
    void this.catchUp();
  }
}
