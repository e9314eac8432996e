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

export class PracticeClient extends GameClient {
  /** What the bot said of the move in hand, if it was asked. */
  hint: Hint | undefined;
  /** Stands for the hint that is awaited. */
  private question: object | undefined;
  private undone: Origin[] = [];
  private piecesAtReturn: number | undefined;
  private work: Promise<unknown> = Promise.resolve();

  /** The bot thinks in `botWorker`, on a copy of the game. So it holds up no key, and can be ended at any moment. */
  constructor(
    worker: WorkerClient,
    private readonly botWorker: WorkerClient,
    private origin: Origin,
  ) {
    super(worker);
    this.onUpdate = (update) => {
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

  override key(action: string, down: boolean, moment: number): void {
    if (down) this.resume();
    if (down && this.hint?.follow(action) === false) this.dropHint();
    super.key(action, down, moment);
  }

  override resume(): void {
    if (this.isThinking) this.dropHint();
    super.resume();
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

  /** Redo brings back the game that this replaces. */
  restart(): Promise<void> {
    return this.inTurn(() => this.leaveFor(this.origin));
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
      this.origin = { ...this.origin, ...this.terms(), from };
      await this.leaveFor(this.origin);
      return about;
    });
  }

  setting(): Promise<Setting> {
    return this.inTurn(async () => (await this.worker.call('settingOf')).setting);
  }

  fumen(what: 'position' | 'game'): Promise<string> {
    return this.inTurn(() => this.worker.call('fumen', what));
  }

  /** Each change starts from a paused game that the last change has finished with. */
  private inTurn<T>(change: () => Promise<T>): Promise<T> {
    const done = this.work.then(() => {
      this.pause();
      return change();
    });
    this.work = done.catch(() => {});
    return done;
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
    if (this.view && this.phase !== 'failed')
      this.undone.push({ ...this.terms(), from: await this.worker.call('present') });
    await this.visit(target);
  }

  private async visit({ stack, seed = randomSeed(), handling = getSettings().handling, from }: Origin): Promise<void> {
    const { saved, inRoom, seating } = this.origin;
    this.dropHint();
    await this.start(stack, { seed, handling, saved, inRoom, seating, mode: { kind: 'practice', from }, paused: true });
    this.piecesAtReturn = this.view?.stats.pieces;
    // The past runs under the handling that it had, and the future under the player's.
    if (from && this.phase === 'paused') await this.input({ kind: 'handling', handling: getSettings().handling });
  }
}
