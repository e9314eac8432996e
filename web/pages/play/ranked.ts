// Starts each game from a ticket, hands in its inputs when it is over, and keeps its result.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Ticket } from '../../../core/api/scores.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { messageOf } from '../../../core/errors.ts';
import type { GameClient } from '../../game/client.ts';
import { showGame } from '../../ui/address.ts';
import { submitRun } from '../../ui/scores/outbox.ts';
import type { Choice } from './choice.ts';
import { loadResults } from './lazy-results.tsx';
import { isYoung } from './newest.ts';
import { isOursAfterAll, takeTicket } from './tickets.ts';

/** A game's ticket, or the reason why it is unranked. That is empty on a server that ranks nothing. */
export type Entry = Ticket | string;

export interface TicketSource {
  take(): Promise<Entry>;
  /** A game has been finished on the ticket that it gave. */
  spend(): void;
}

export interface Ranked {
  entry: Entry;
  /** `begin` starts the client, with the seed if it is given one. */
  start(begin: (seed?: number, saved?: Saved) => void): Promise<void>;
  /** The game that is being played will not count. */
  unrank(reason: string): void;
  /** What its last result is kept as. */
  resultName: string;
  /** Shows that result again, or else calls `otherwise`. */
  showResult(otherwise: () => void): Promise<void>;
}

/** With a reason in `unranked`, no ticket is used. */
export function useRanked(client: GameClient, choice: Choice): Ranked {
  const { stack, seed, daily, bot, unranked, keeper, tickets } = choice;
  const resultName = `result ${[stack.hash, seed, daily, bot]}`;
  const [entry, setEntry] = useState<Entry>('');
  const playing = useRef<{ entry: Entry; resultName: string; round: number; tickets?: TicketSource }>();
  const starts = useRef(0);

  const handIn = (): void => {
    const result = client.view?.result;
    if (client.phase !== 'over' || !result || playing.current?.round !== client.round) return;
    const { entry: taken, resultName: name, tickets: source } = playing.current;
    playing.current = undefined;
    const giveUp = (reason: string): void => setEntry((now) => (now === taken ? reason : now));
    const ticket = typeof taken === 'string' ? undefined : taken;
    if (result.fault) {
      if (ticket) giveUp('A game that a plugin broke does not count.');
      return;
    }
    if (ticket) source?.spend();
    showGame(name);
    client.replay().then(
      async (replay) => {
        if (ticket) submitRun(ticket, replay);
        (await loadResults().catch(() => {}))?.keepResult(name, taken, replay);
      },
      (error) => ticket && giveUp(messageOf(error)),
    );
  };
  useLayoutEffect(() => {
    const unwatch = client.watch(handIn);
    return () => {
      starts.current++;
      unwatch();
    };
  }, [client]);

  useLayoutEffect(() => keeper?.guard(), [keeper]);

  const unrank = (reason: string): void => {
    if (typeof playing.current?.entry !== 'object') return;
    playing.current.entry = reason;
    setEntry(reason);
  };

  const start: Ranked['start'] = async (begin) => {
    const mine = ++starts.current;
    // A restart can come before the animation frame that would have seen the end.
    handIn();
    const taken = unranked ?? keeper?.next().unranked ?? (await (tickets?.take() ?? takeTicket(stack)));
    if (mine !== starts.current) return;
    // The game before may have ended or saved meanwhile.
    handIn();
    const progress = keeper?.next();
    const next = unranked ?? progress?.unranked ?? taken;
    const ticket = typeof next === 'string' ? undefined : next;
    begin(ticket?.seed, progress?.saved);
    if (keeper) keeper.follow(client, ticket);
    else client.onUpdate = undefined;
    playing.current = { entry: next, resultName, round: client.round, tickets };
    showGame(undefined);
    setEntry(next);
    // A spare ticket may be taken before the server has said who is playing.
    if (!ticket || tickets || (await isOursAfterAll(ticket)) || mine !== starts.current) return;
    if (isYoung(client)) void start(begin);
    else unrank('This game began as another player.');
  };
  const showResult: Ranked['showResult'] = async (otherwise) => {
    const mine = ++starts.current;
    client.onUpdate = undefined;
    keeper?.next();
    const kept = await loadResults()
      .then((code) => (mine === starts.current ? code.openResult(resultName, client, choice) : undefined))
      .catch(() => undefined);
    if (mine !== starts.current) return;
    if (kept === undefined) return otherwise();
    showGame(resultName);
    setEntry(kept);
  };
  return { entry, start, unrank, resultName, showResult };
}
