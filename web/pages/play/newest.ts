// A tab may stay open while its game's plugins are edited, or past midnight. Each restart looks for what has changed.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameClient } from '../../game/client.ts';
import type { Choice } from './choice.ts';

/** After a game's end there is this long to spare. In the middle of one, a restart waits for nothing. */
const LONGEST_WAIT_MS = 300;
/** A game that has lasted longer is not taken from its player. */
const YOUNG_FRAMES = 120;

/** Gives a function that calls `start`, or else `renew` with the choice that has taken this one's place. */
export function useRestart(
  client: GameClient,
  choice: Choice,
  start: () => void,
  renew: (newer: Choice) => void,
): () => Promise<void> {
  const state = useRef<{ looking?: Promise<Choice | undefined>; restarts: number }>({ restarts: 0 }).current;
  useLayoutEffect(
    () => () => {
      state.restarts++;
      state.looking = undefined;
    },
    [choice],
  );
  return async () => {
    if (!choice.newer) return start();
    const mine = ++state.restarts;
    state.looking ??= choice.newer().catch(() => undefined);
    const { looking } = state;
    void looking.then((found) => {
      if (!found && state.looking === looking) state.looking = undefined;
    });
    const late = (): Promise<undefined> => new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    const known = client.phase === 'over' && (await Promise.race([looking, late()]));
    if (mine !== state.restarts) return;
    if (known) return renew(known);
    start();
    const found = await looking;
    const isYoung = client.phase === 'opening' || (client.phase !== 'over' && (client.view?.frame ?? 0) < YOUNG_FRAMES);
    if (found && isYoung && mine === state.restarts) renew(found);
  };
}
