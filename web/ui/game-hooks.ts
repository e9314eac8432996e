import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Effect } from '../../core/engine/effects.ts';
import { GameClient, type Watcher } from '../game/client.ts';
import { openWorker } from '../game/server.ts';
import type { WorkerClient } from '../game/worker-client.ts';
import { type Loaded, useLoaded } from './loading.ts';

/** What `open` gives is closed when the component goes. */
export function useClosing<T extends { close(): void }>(open: () => Promise<T>): Loaded<T> {
  return useLoaded(async (signal) => {
    const opened = await open();
    if (signal.aborted) opened.close();
    else signal.addEventListener('abort', () => opened.close());
    return opened;
  }, []);
}

/** A worker that lasts as long as the component. */
export function useWorker(): Loaded<WorkerClient> {
  return useClosing(openWorker);
}

/** A client that lasts as long as the component. */
export function useGameClient(): Loaded<GameClient> {
  return useClosing(async () => new GameClient(await openWorker()));
}

type Watchable = Pick<GameClient, 'watch'>;

/** Draws the component again in each animation frame in which one of the values that `pick` lists is another. */
export function useChangesOf(game: Watchable, pick: () => readonly unknown[]): void {
  const [, redraw] = useState({});
  const rendered = { pick, values: pick() };
  const shown = useRef(rendered);
  shown.current = rendered;
  useLayoutEffect(
    () =>
      game.watch(() => {
        const { pick, values } = shown.current;
        if (pick().some((value, index) => value !== values[index])) redraw({});
      }),
    [game],
  );
}

/** Draws the component again in each animation frame in which the game has changed. */
export function useGameChanges(client: Pick<GameClient, 'revision' | 'watch'>): void {
  useChangesOf(client, () => [client.revision]);
}

/** For a component that shows nothing of a running game but that it runs. */
export function usePhaseChanges(client: GameClient): void {
  useChangesOf(client, () => [client.phase, client.round, client.phase === 'running' || client.revision]);
}

/**
 * Calls the watcher that `begin` makes, at once and in each animation frame, and makes another when `inputs` change.
 * What changes in most frames is shown this way: rendering components for it would take longer than all else in a frame.
 */
export function useEachFrame(game: Watchable, begin: () => Watcher, inputs: readonly unknown[]): void {
  useLayoutEffect(() => {
    const watcher = begin();
    watcher([], performance.now());
    return game.watch(watcher);
  }, [game, ...inputs]);
}

/** A clear is the costliest frame to draw, so words and figures leave it alone and catch up in the next. */
export function afterClears(watcher: Watcher): Watcher {
  let owed: readonly Effect[] | undefined;
  return (effects, now) => {
    const waits = !owed && effects.some((effect) => effect.type === 'score' && effect.removed.length > 0);
    if (!waits) watcher(owed ? [...owed, ...effects] : effects, now);
    owed = waits ? effects : undefined;
  };
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
