// A game that can be taken back and edited. It waits after each such change, until a key is pressed.

import type { Position } from '../../../core/engine/arrange.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Cell } from '../../../core/plugin-api.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Seating } from '../../../core/timeline/session.ts';
import { GameClient } from '../../game/client.ts';
import type { Past } from '../../game/worker/game.ts';
import type { Setting } from '../../game/worker/practice.ts';
import type { WorkerClient } from '../../game/worker-client.ts';
import { getSettings } from '../../settings/store.ts';
import { randomSeed } from '../game-hooks.ts';
import { type KeptGame, type KeptMoment, keepGame, keptGame, momentOf, setupOf } from '../kept-games.ts';
import { Hint } from './hint.ts';

/** Where practice begins, and begins again. */
export interface Origin {
  stack: Stack;
  /** Left out, each start has a new one. */
  seed?: number;
  /** What `from` was played with. */
  handling?: Handling;
  from?: Past;
  /** Practice starts from saved progress, and never changes it. */
  saved?: Saved;
  inRoom?: boolean;
  seating?: Seating;
}

const MOST_UNDONE_KEPT = 20;
/** Between locks and edits, the game is kept this often. */
const KEEP_EVERY_FRAMES = 60;

function isStartOf(log: Uint8Array, whole: Uint8Array | undefined): boolean {
  return log.every((byte, index) => byte === whole?.[index]);
}

function keptMomentOf({ seed, handling, from }: Origin): KeptMoment[] {
  return seed !== undefined && handling && from ? [momentOf(seed, handling, from)] : [];
}

export class PracticeClient extends GameClient {
  /** It has gone on from a game that was kept. */
  isResumed = false;
  /** What the bot said of the move in hand, if it was asked. */
  hint: Hint | undefined;
  /** Stands for the hint that is awaited. */
  private question: object | undefined;
  private undone: Origin[] = [];
  private piecesAtReturn: number | undefined;
  /** The fumen page that was loaded last. */
  private loaded: Origin | undefined;
  /** A game that was kept goes on under the progress that it began with. */
  private saved: Saved | undefined;
  private keptAt = 0;
  private work: Promise<unknown> = Promise.resolve();
  /** How many changes are under way or waiting, with the keys that wait behind them. */
  private waiting = 0;

  /** The bot thinks in `botWorker`, on a copy of the game. So it holds up no key, and can be ended at any moment. */
  constructor(
    worker: WorkerClient,
    private readonly botWorker: WorkerClient,
    private readonly origin: Origin,
    private readonly keptAs?: string,
  ) {
    super(worker);
    this.saved = origin.saved;
    this.onUpdate = (update) => {
      const { view, effects } = update;
      const hasMoved = view.result || effects.some(({ type }) => type === 'lock' || type === 'choose');
      const isDue = this.phase === 'paused' || hasMoved || view.frame >= this.keptAt + KEEP_EVERY_FRAMES;
      if (isDue && this.phase !== 'opening') this.keepSoon(view.frame);
      if (this.hint?.outlasts(update) === false) this.dropHint();
    };
  }

  get isThinking(): boolean {
    return this.question !== undefined;
  }

  /** Until another piece locks or an edit is made. */
  get canRedo(): boolean {
    return this.undone.length > 0 && this.view?.stats.pieces === this.piecesAtReturn;
  }

  /** A change takes several calls to the worker, and a key that came after it must not overtake it. */
  override key(action: string, down: boolean, moment: number): void {
    if (this.waiting === 0) this.pass(action, down, moment);
    else this.passLater(action, down);
  }

  /** A press that still waits would start the game again, so a pause follows it. */
  override pause(): void {
    super.pause();
    if (this.earlyKeys.coming.length > 0) this.work = this.afterWork(async () => super.pause());
  }

  override resume(moment?: number): void {
    if (this.isThinking) this.dropHint();
    super.resume(moment);
  }

  override close(): void {
    this.dropHint();
    this.botWorker.close();
    super.close();
  }

  /** Pauses, and sets `hint` unless the game goes on or changes first. */
  async askHint(): Promise<void> {
    if (this.isThinking || this.phase === 'over' || this.phase === 'failed') return;
    this.dropHint();
    const question = {};
    this.question = question;
    try {
      const from = await this.inTurn(() => this.worker.call('present'));
      const { stack, settings, view, botWorker } = this;
      if (this.question !== question || !stack || !settings || !view || view.result) return;
      const [, advice] = await Promise.all([
        botWorker.call('open', stack, { ...settings, mode: { kind: 'practice', from } }),
        botWorker.call('advise'),
      ]);
      if (this.question === question) this.hint = new Hint(advice, view);
    } catch (error) {
      if (this.question === question) throw error;
    } finally {
      if (this.question === question) this.question = undefined;
      this.revision++;
    }
  }

  override choose(choice: string): Promise<void> {
    this.undone = [];
    this.resume();
    return super.choose(choice);
  }

  /** From the game that was kept, if there is one and it can still be played, or else from the origin. */
  begin(): Promise<void> {
    return this.inTurn(async () => {
      const kept = this.keptAs === undefined ? undefined : keptGame(this.keptAs);
      this.isResumed = kept !== undefined;
      if (kept) await this.takeUp(kept).catch(() => this.fail('The game that was kept is damaged.'));
      if (kept && this.phase !== 'failed') return;
      this.isResumed = false;
      this.undone = [];
      this.loaded = undefined;
      await this.visit(this.origin);
    });
  }

  /** From the last edit, or else the fumen page or the origin. Redo brings back the game that this replaces. */
  restart(): Promise<void> {
    return this.inTurn(async () => {
      const start = this.loaded ?? this.origin;
      const from = this.phase === 'failed' ? undefined : await this.worker.call('afterLastEdit');
      await this.leaveFor(from && !isStartOf(from.log, start.from?.log) ? { ...this.terms(), from } : start);
    });
  }

  /** From the origin, without any edit or fumen. */
  startOver(): Promise<void> {
    return this.inTurn(() => {
      this.loaded = undefined;
      return this.leaveFor(this.origin);
    });
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      const from = await this.worker.call('beforeLastMove');
      if (!from) throw new Refusal('not-now', { action: 'undo' }, 'There is nothing to undo.');
      await this.leaveFor({ ...this.terms(), from });
    });
  }

  redo(): Promise<void> {
    return this.inTurn(async () => {
      const target = this.canRedo ? this.undone.pop() : undefined;
      if (!target) throw new Refusal('not-now', { action: 'redo' }, 'There is nothing to redo.');
      await this.visit(target);
    });
  }

  /** With `continued`, one undo takes back this and the edit before it. */
  edit(position: Position, continued = false): Promise<void> {
    return this.inTurn(() => this.arrange(position, continued));
  }

  colours(): Promise<Partial<Cell>[]> {
    return this.worker.call('colours');
  }

  setQueue(queue: string, held: string | undefined, colours: readonly Partial<Cell>[]): Promise<void> {
    return this.inTurn(async () => this.arrange(await this.worker.call('queueOf', queue, held, colours), false));
  }

  /** The page becomes where practice restarts. */
  loadFumen(text: string, page: number): Promise<{ pages: number; comment: string }> {
    return this.inTurn(async () => {
      const { from, ...about } = await this.worker.call('startOf', text, page);
      this.loaded = { ...this.terms(), from };
      await this.leaveFor(this.loaded);
      return about;
    });
  }

  setting(): Promise<Setting> {
    return this.inTurn(async () => (await this.worker.call('settingOf')).setting);
  }

  fumen(what: 'position' | 'game'): Promise<string> {
    return this.inTurn(() => this.worker.call('fumen', what));
  }

  private pass(action: string, down: boolean, moment: number): void {
    if (down) this.resume(moment);
    if (down && this.hint?.follow(action) === false) this.dropHint();
    super.key(action, down, moment);
  }

  private passLater(action: string, down: boolean): void {
    const { coming } = this.earlyKeys;
    if (down) coming.push(action);
    this.work = this.afterWork(async () => {
      this.pass(action, down, performance.now());
      if (down) coming.shift();
    });
  }

  private afterWork<T>(step: () => Promise<T>): Promise<T> {
    this.waiting++;
    return this.work.then(step).finally(() => this.waiting--);
  }

  /** Each change starts from a paused game that the last change has finished with. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const done = this.afterWork(() => {
      super.pause();
      return change();
    });
    this.work = done.then(() => this.keep()).catch(() => {});
    return done;
  }

  private keepSoon(frame: number): void {
    this.keptAt = frame;
    this.work = this.work.then(() => this.keep()).catch(() => {});
  }

  private async keep(): Promise<void> {
    if (this.keptAs === undefined || !this.view || this.phase === 'failed') return;
    const [now] = keptMomentOf({ ...this.terms(), from: await this.present() });
    const [start] = this.loaded ? keptMomentOf(this.loaded) : [];
    const undone = this.canRedo ? this.undone.slice(-MOST_UNDONE_KEPT).flatMap(keptMomentOf) : [];
    keepGame({ name: this.keptAs, now, saved: this.saved, start, undone });
  }

  private async takeUp({ now, saved, start, undone = [] }: KeptGame): Promise<void> {
    const originOf = (moment: KeptMoment): Origin => ({ stack: this.origin.stack, ...setupOf(moment) });
    this.undone = undone.map(originOf);
    this.saved = saved;
    this.loaded = start && originOf(start);
    await this.visit(originOf(now));
  }

  private async present(): Promise<Past> {
    const isOver = Boolean(this.view?.result);
    const { log, frame } = await this.worker.call('present');
    // A game can end while trying to leave its last frame.
    return { log, frame: isOver ? frame + 1 : frame };
  }

  private dropHint(): void {
    if (this.isThinking) this.botWorker.close();
    this.question = undefined;
    this.hint = undefined;
    this.revision++;
  }

  private terms(): Origin {
    return { stack: this.origin.stack, seed: this.settings?.seed, handling: this.settings?.handling as Handling };
  }

  private async arrange(position: Position, continued: boolean): Promise<void> {
    if (this.phase === 'over')
      throw new Refusal('not-now', { action: 'edit' }, 'The game is over. Undo or restart it first.');
    this.dropHint();
    // Any other entry parts one edit from the last, and this one changes nothing.
    if (!continued) await this.input({ kind: 'pause' });
    await this.input({ kind: 'arrange', position });
    this.undone = [];
  }

  private async leaveFor(target: Origin): Promise<void> {
    if (!this.canRedo) this.undone = [];
    if (this.view && this.phase !== 'failed') this.undone.push({ ...this.terms(), from: await this.present() });
    await this.visit(target);
  }

  private async visit({ stack, seed = randomSeed(), handling = getSettings().handling, from }: Origin): Promise<void> {
    const { saved } = this;
    const { inRoom, seating } = this.origin;
    this.dropHint();
    await this.start(stack, { seed, handling, saved, inRoom, seating, mode: { kind: 'practice', from }, paused: true });
    this.piecesAtReturn = this.view?.stats.pieces;
    // The past runs under the handling that it had, and the future under the player's.
    if (from && this.phase === 'paused') await this.input({ kind: 'handling', handling: getSettings().handling });
  }
}
