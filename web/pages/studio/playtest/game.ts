// A game that goes on while its code is edited: for `minosmith dev` and the studio alike.

import { useEffect, useState } from 'preact/hooks';
import { slipWarnings } from '../../../../core/diagnostics/slips.ts';
import type { Saved } from '../../../../core/engine/state.ts';
import { type Fault, formatFault, messageOf } from '../../../../core/errors.ts';
import type { Stack } from '../../../../core/stack/resolve.ts';
import { describeHeaviness } from '../../../../core/timeline/heaviness.ts';
import { GameClient } from '../../../game/client.ts';
import { openWorker } from '../../../game/server.ts';
import type { Update } from '../../../game/worker/game.ts';
import { mergeNotes, NO_NOTES, type Notes } from '../../../game/worker/journal.ts';
import type { WorkerClient } from '../../../game/worker-client.ts';
import { getSettings } from '../../../settings/store.ts';
import { randomSeed, useClosing } from '../../../ui/game-hooks.ts';
import type { Loaded } from '../../../ui/loading.ts';
import { MatchClient } from '../../../ui/local-match/client.ts';
import { KEYS } from '../../../ui/local-match/players.ts';
import { markAsDraft } from '../../../ui/skin.ts';

export interface Trouble {
  message: string;
  /** There when a line of a plugin is to blame. */
  fault?: Fault | null;
}

export class Playtest {
  readonly client: GameClient;
  /** Against a bot, this is played in place of `client`'s game. */
  match: MatchClient | undefined;
  /** That bot's level. */
  opponent: number | undefined;
  notes = NO_NOTES;
  /** What `check` has said of the latest code. */
  checked: readonly string[] = [];
  /** What the next game is given. It lasts as long as the page, apart from the player's real progress. */
  saved: Saved = {};
  /** In words, of the game so far. */
  heaviness = '';
  /** How far the game has been played. The slider may have taken it back from there. */
  frames = 0;
  /** The frame that the slider is on its way to. */
  sought: number | undefined;
  /** Whether the game is paused by choice. An error also pauses it, but only until it is mended. */
  private resting: boolean;
  /** What is wrong with the latest code, if it never got to run. */
  private refused: Trouble | undefined;
  private latest: Stack | undefined;
  private tracing = false;
  private busy = 0;
  private work = Promise.resolve();

  constructor(
    private readonly worker: WorkerClient,
    paused: boolean,
  ) {
    this.resting = paused;
    this.client = new GameClient(worker);
    this.client.onUpdate = (update) => this.note(update);
    this.client.watch(() => this.followKeys());
  }

  /** Whichever is on the screen. */
  get playing(): GameClient | MatchClient {
    return this.match ?? this.client;
  }

  /** Why the game is not going on, if its code is the reason. */
  get trouble(): Trouble | undefined {
    const { phase, problem, view } = this.client;
    if (this.refused) return this.refused;
    if (this.match) {
      const { end } = this.match;
      return end?.problem ? { message: end.problem, fault: end.fault } : undefined;
    }
    if (phase === 'failed') return { message: problem };
    const fault = view?.result?.fault;
    return fault && { message: formatFault(fault), fault };
  }

  /** What is probably a mistake, though the game goes on: seen in the code, met with in play, or found by `check`. */
  get warnings(): string[] {
    const seen = (this.playing.stack?.entries ?? []).flatMap(({ plugin }) => slipWarnings(plugin));
    const met = this.notes.lines.flatMap(({ warning, plugin, text }) =>
      warning ? (/^\S+:\d+: /.test(text) ? text : `${plugin}: ${text}`) : [],
    );
    return [...new Set([...seen, ...met, ...this.checked])];
  }

  /** Goes on with the same game under this code. The first call starts one, and against a bot each edit does. */
  run(stack: Stack): Promise<void> {
    return this.inTurn(async () => {
      this.latest = stack;
      markAsDraft(stack);
      const { playing, match } = this;
      const isEdited = stack.hash !== playing.stack?.hash;
      if (!playing.stack || playing.phase === 'failed' || (match && isEdited)) await this.start(stack);
      else if (isEdited) await this.reload(stack);
      else {
        // A skin is no part of the hash, and may have changed.
        playing.stack = stack;
        this.refused = undefined;
      }
    });
  }

  /** A new game, under `stack` or else the latest code. */
  restart(stack?: Stack): Promise<void> {
    return this.inTurn(async () => {
      const { refused } = this;
      const next = stack ?? this.latest;
      if (next) await this.start(next);
      if (!stack) this.refused = refused;
      this.latest = next;
    });
  }

  /** A new game: against a bot of that level, or else alone. */
  playAgainst(level: number | undefined): Promise<void> {
    this.opponent = level;
    void this.inTurn(async () => {
      const worker = level === undefined ? undefined : await openWorker();
      this.match?.close();
      this.match = undefined;
      if (!worker || level === undefined) return;
      this.match = new MatchClient(worker, { players: [KEYS, { kind: 'bot', level }], firstTo: 1, countdownMs: 0 });
      this.match.onNotes = (notes) => this.hear(notes);
    });
    return this.restart();
  }

  /** Shows an error over the paused game, until the next `run`. */
  refuse(trouble: Trouble): Promise<void> {
    return this.inTurn(async () => {
      this.refused = trouble;
    });
  }

  /** Tracing costs time, so it is on only for the inspector. The game is run again to trace its past. */
  trace(on: boolean): Promise<void> {
    return this.inTurn(async () => {
      if (on === this.tracing) return;
      this.tracing = on;
      const { stack, phase } = this.client;
      if (!stack || phase === 'failed' || this.match) return;
      const { refused } = this;
      await this.reload(stack);
      this.refused = refused;
    });
  }

  /** Pauses the game, and moves it once any change of its code has been made. */
  byHand(act: () => Promise<void>): Promise<void> {
    this.pause();
    return this.inTurn(act);
  }

  /** A drag asks for many frames, and only the latest is gone to. */
  seek(frame: number): void {
    const isQueued = this.sought !== undefined;
    this.sought = frame;
    this.pause();
    if (isQueued) return;
    void this.inTurn(async () => {
      try {
        for (let goal: number | undefined; this.sought !== goal && this.client.stack; ) {
          goal = this.sought;
          await this.client.swap(this.client.stack, () => this.worker.call('seek', goal ?? 0));
        }
      } finally {
        this.sought = undefined;
      }
    });
  }

  pause(): void {
    this.resting = true;
    this.settle();
  }

  resume(): void {
    this.resting = false;
    this.settle();
  }

  close(): void {
    this.client.close();
    this.match?.close();
  }

  private async start(stack: Stack): Promise<void> {
    markAsDraft(stack);
    if (this.match) {
      this.notes = NO_NOTES;
      await this.match.start(stack, true);
    } else {
      await this.client.start(stack, {
        seed: randomSeed(),
        handling: getSettings().handling,
        saved: this.saved,
        mode: { kind: 'playtest', tracing: this.tracing },
        paused: true,
      });
    }
    this.refused = undefined;
  }

  private async reload(stack: Stack): Promise<void> {
    await this.client.swap(stack, () => this.worker.call('reload', stack, this.tracing));
    this.refused = undefined;
  }

  /** Changes take effect in the order that they were asked for, each on a paused game. */
  private inTurn(change: () => Promise<void>): Promise<void> {
    this.followKeys();
    this.busy++;
    this.settle();
    this.work = this.work
      .then(change)
      .catch((error) => {
        this.refused = { message: messageOf(error) };
      })
      .then(() => {
        this.busy--;
        this.settle();
      });
    return this.work;
  }

  private settle(): void {
    const { playing } = this;
    if (this.resting || this.refused || this.busy > 0 || document.hidden) playing.pause();
    else playing.resume();
    this.client.revision++;
  }

  /** The pause key and the banner's button go straight to the client. */
  private followKeys(): void {
    const { phase } = this.playing;
    if (this.busy > 0) return;
    if (this.refused) this.playing.pause();
    else if (phase === 'paused' || phase === 'running') this.resting = phase === 'paused';
  }

  private note(update: Update): void {
    if (update.pieces) this.notes = NO_NOTES;
    if (update.progress) this.saved = update.progress.saved;
    this.frames = update.frames ?? 0;
    if (update.heaviness) this.heaviness = describeHeaviness(update.heaviness);
    if (update.notes) this.hear(update.notes);
  }

  private hear(notes: Notes): void {
    this.notes = mergeNotes(this.notes, notes);
    if (!notes.whole) for (const { plugin, text } of notes.lines) console.log('[%s] %s', plugin, text);
  }
}

/** A game that lasts as long as the component. */
export function usePlaytest({ paused }: { paused: boolean }): Loaded<Playtest> {
  return useClosing(async () => new Playtest(await openWorker(), paused));
}

/** Draws the component again only when what `read` gives is another value, not in every frame. */
export function usePlaytestValue<T>(playtest: Playtest, read: () => T): T {
  const [, setValue] = useState<unknown>();
  useEffect(() => playtest.client.watch(() => setValue(read())), [playtest]);
  return read();
}
