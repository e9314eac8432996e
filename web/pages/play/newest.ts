// A tab may stay open while its game's plugins are edited, or past midnight. Each restart looks for what has changed.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameClient } from '../../game/client.ts';
import { firstFrame } from '../../game/quiet.ts';
import type { Choice } from './choice.ts';

/** After a game's end there is this long to spare. In the middle of one, a restart waits for nothing. */
const LONGEST_WAIT_MS = 300;
/** A game that has lasted longer is not taken from its player. */
const YOUNG_FRAMES = 120;

export function isYoung({ phase, view }: GameClient): boolean {
  return phase === 'opening' || (phase !== 'over' && (view?.frame ?? 0) < YOUNG_FRAMES);
}

/** Gives a function that calls `start`, or else `renew` with the choice that has taken this one's place. */
export function useRestart(
  client: GameClient,
  choice: Choice,
  start: () => void,
  renew: (newer: Choice) => void,
  unrank: (reason: string) => void,
): () => Promise<void> {
  const state = useRef<{ looking?: Promise<Choice | undefined>; restarts: number }>({ restarts: 0 }).current;
  const look = (): Promise<Choice | undefined> => {
    const looking = state.looking ?? Promise.resolve(choice.newer?.()).catch(() => undefined);
    state.looking = looking;
    void looking.then((found) => {
      if (!found && state.looking === looking) state.looking = undefined;
    });
    return looking;
  };
  /** An older game still counts under plugins that have been edited, but not under one that has been withdrawn. */
  const heed = (found: Choice | undefined, restarts: number): void => {
    if (!found || restarts !== state.restarts) return;
    if (isYoung(client)) renew(found);
    else if (found.unranked && client.phase !== 'over') unrank(found.unranked);
  };
  useLayoutEffect(() => {
    const { restarts } = state;
    if (choice.mayBeStale)
      void firstFrame.then(async () => restarts === state.restarts && heed(await look(), restarts));
    return () => {
      state.restarts++;
      state.looking = undefined;
    };
  }, [choice]);
  return async () => {
    if (!choice.newer) return start();
    const mine = ++state.restarts;
    const looking = look();
    const late = (): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    const known = client.phase === 'over' && (await Promise.race([looking, late()]));
    if (mine !== state.restarts) return;
    if (known) return renew(known);
    start();
    heed(await looking, mine);
  };
}
