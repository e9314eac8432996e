// Gives each game on the play page the player's progress, and keeps what it saves. Only games that save load this.
import type { JSX } from 'preact';
import type { Ticket } from '../../../core/api/scores.ts';
import type { Saved } from '../../../core/engine/state.ts';
import type { Json } from '../../../core/plugin-api.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { GameClient } from '../../game/client.ts';
import type { Update } from '../../game/worker/game.ts';
import { Observable, useObservable } from '../../ui/hooks.ts';
import {
  idsOf,
  keptProgress,
  listProgress,
  resetProgress,
  savedOf,
  saveProgress,
  sendProgress,
} from '../../ui/progress/progress.ts';
import { isSure } from '../../ui/question.tsx';
import { buildOnUnfinished, keepUnfinished } from '../../ui/scores/outbox.ts';

/** A plugin may save in every frame, and storing is slow. */
const STORE_EVERY_MS = 1000;
/** Each sending has the server verify the game so far, so they grow further apart as it goes on. */
const SEND_AFTER_MS = { least: 3000, shareOfGame: 0.2 };

function partOf(saved: Saved, id: string): Json {
  return Object.hasOwn(saved, id) ? saved[id] : null;
}

export class Keeper {
  private readonly ids: string[];
  private readonly shown = new Observable({ any: false });
  /** Stores the latest save, if that has yet to be done. */
  private pending: (() => void) | undefined;
  private storeTimer: ReturnType<typeof setTimeout> | undefined;
  private sendTimer: ReturnType<typeof setTimeout> | undefined;

  private constructor(private readonly stack: Stack) {
    this.ids = idsOf(stack);
  }

  static async open(stack: Stack): Promise<Keeper> {
    await listProgress(idsOf(stack));
    return new Keeper(stack);
  }

  /** What the next game starts from, and why that cannot be ranked. */
  next(): { saved: Saved; unranked?: string } {
    this.flush();
    const progress = keptProgress(this.ids);
    this.shown.change({ any: progress.length > 0 });
    const isRanked = progress.every(({ ranked }) => ranked);
    return {
      saved: savedOf(progress),
      unranked: isRanked ? undefined : 'Your progress comes from an unranked game. Reset it to be ranked again.',
    };
  }

  /** Follows the game that `client` has just been told to start. */
  follow(client: GameClient, ticket: Ticket | undefined): void {
    const { handling, saved: first = {} } = client.settings ?? {};
    let [last, isOver] = [first, false];
    if (ticket && Object.keys(first).length > 0) buildOnUnfinished();
    const store = ({ saved, log, frame }: NonNullable<Update['progress']>): void => {
      const changed = this.ids.filter((id) => JSON.stringify(partOf(saved, id)) !== JSON.stringify(partOf(last, id)));
      last = saved;
      if (changed.length === 0) return;
      // The run first, so that no progress is ever kept without its proof.
      if (ticket && !isOver)
        keepUnfinished(ticket, { hash: this.stack.hash, handling, saved: first, frames: frame, log });
      for (const id of changed) saveProgress(id, partOf(saved, id), ticket !== undefined);
      this.shown.change({ any: Object.keys(saved).length > 0 });
      const { least, shareOfGame } = SEND_AFTER_MS;
      this.sendTimer ??= setTimeout(() => this.send(), Math.max(least, (shareOfGame * frame * 1000) / 60));
    };
    client.onUpdate = ({ progress, view: { result } }) => {
      // What a plugin saved as it failed cannot be verified.
      if (progress && !result?.fault) this.pending = () => store(progress);
      isOver = result !== null && !result.fault;
      if (result) this.send();
      else if (this.pending && this.storeTimer === undefined) this.storeSoon();
    };
  }

  /** Until the function that it returns is called, nothing is lost when the page is left. */
  guard(): () => void {
    const send = (): void => this.send();
    addEventListener('pagehide', send);
    document.addEventListener('visibilitychange', send);
    return () => {
      removeEventListener('pagehide', send);
      document.removeEventListener('visibilitychange', send);
      send();
    };
  }

  readonly Reset = ({ client, restart }: { client: GameClient; restart(): void }): JSX.Element => {
    const reset = async (): Promise<void> => {
      if (!(await isSure('Reset your progress in this game? That cannot be undone.'))) return;
      client.onUpdate = this.pending = undefined;
      void resetProgress(this.ids);
      restart();
    };
    return (
      <button type="button" disabled={!useObservable(this.shown).any} onClick={reset}>
        Reset progress
      </button>
    );
  };

  private storeSoon(): void {
    this.flush();
    this.storeTimer = setTimeout(() => {
      this.storeTimer = undefined;
      if (this.pending) this.storeSoon();
    }, STORE_EVERY_MS);
  }

  private flush(): void {
    this.pending?.();
    this.pending = undefined;
  }

  private send(): void {
    this.flush();
    clearTimeout(this.sendTimer);
    this.sendTimer = undefined;
    void sendProgress();
  }
}
