import { useEffect, useState } from 'preact/hooks';
import { type Loaded, useLoaded } from '../app/loading.ts';
import type { Remote } from './calls.ts';
import { GameClient } from './client.ts';
import type { Runner } from './runner.ts';
import { openRunner } from './server.ts';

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
export function useRunner(): Loaded<Remote<Runner>> {
  return useClosing(openRunner);
}

/** A client that lasts as long as the component. */
export function useGameClient(): Loaded<GameClient> {
  return useClosing(async () => new GameClient(await openRunner()));
}

/** Draws the component again in each animation frame in which the game has changed. */
export function useGameChanges(client: Pick<GameClient, 'revision' | 'watch'>): void {
  const [, setRevision] = useState(client.revision);
  useEffect(() => client.watch(() => setRevision(client.revision)), [client]);
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
