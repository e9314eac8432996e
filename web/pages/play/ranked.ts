// Starts each game from a ticket, and hands in its inputs when it is over.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Ticket } from '../../../core/api/scores.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { messageOf } from '../../../core/errors.ts';
import type { GameClient } from '../../game/client.ts';
import { submitRun } from '../../ui/scores/outbox.ts';
import type { Choice } from './choice.ts';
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
}

/** With a reason in `unranked`, no ticket is used. */
export function useRanked(client: GameClient, { stack, unranked, keeper, tickets }: Choice): Ranked {
  const [entry, setEntry] = useState<Entry>('');
  const playing = useRef<{ ticket: Ticket; round: number; tickets?: TicketSource }>();
  const starts = useRef(0);

  const handIn = (): void => {
    const result = client.view?.result;
    if (client.phase !== 'over' || !result || playing.current?.round !== client.round) return;
    const { ticket, tickets: source } = playing.current;
    playing.current = undefined;
    const giveUp = (reason: string): void => setEntry((now) => (now === ticket ? reason : now));
    if (result.fault) giveUp('A game that a plugin broke does not count.');
    else {
      source?.spend();
      client.replay().then(
        (replay) => submitRun(ticket, replay),
        (error) => giveUp(messageOf(error)),
      );
    }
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
    if (!playing.current) return;
    playing.current = undefined;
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
    playing.current = ticket && { ticket, round: client.round, tickets };
    setEntry(next);
    // A spare ticket may be taken before the server has said who is playing.
    if (!ticket || tickets || (await isOursAfterAll(ticket)) || mine !== starts.current) return;
    if (isYoung(client)) void start(begin);
    else unrank('This game began as another player.');
  };
  return { entry, start, unrank };
}
