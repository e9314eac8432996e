// What the play page is to play.
import type { Collection } from '../../../core/api/shop.ts';
import * as check from '../../../core/check.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { isExpected, messageOf } from '../../../core/errors.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { ask } from '../../game/api.ts';
import { builtIn } from '../../game/built-in.ts';
import { Listings } from '../../game/listings.ts';
import { withCode } from '../../game/server.ts';
import type { Query } from '../../ui/address.ts';
import { titleOf } from '../../ui/format.ts';
import { mayKeepProgress } from '../../ui/progress/may-keep.ts';
import type { Keeper } from './keeper.tsx';
import type { TicketSource } from './ranked.ts';
import { stockTickets } from './tickets.ts';

export interface Choice {
  stack: Stack;
  title: string;
  /** Left out, each game has a new one. */
  seed?: number;
  bot: boolean;
  /** Why its games cannot be ranked. */
  unranked?: string;
  keeper?: Keeper;
  /** What each game starts from, if it has no keeper. */
  saved?: Saved;
  /** Left out, they are the variant's own. */
  tickets?: TicketSource;
  /** The date of the daily challenge that it is. */
  daily?: string;
  /** The address of the leaderboard that it was chosen from. */
  from?: string;
  /** What the next game should be, if that is no longer this. */
  newer?(): Promise<Choice | undefined>;
}

function whyUnranked({ seed, bot }: Query): string | undefined {
  if (bot !== undefined) return 'The bot is playing.';
  return seed === undefined ? undefined : 'This game has a chosen seed.';
}

async function resolve(query: Query, v: string, listings = new Listings()): Promise<Choice> {
  const { seed, bot } = query;
  const listed = await listings.resolve(v);
  const unranked = whyUnranked(query);
  // The tickets travel while the plugins and the sandbox do.
  if (!unranked) stockTickets(listed);
  const stack = await withCode(listed);
  const keeps = bot === undefined && mayKeepProgress(stack);
  const choice: Choice = {
    unranked,
    stack,
    keeper: keeps ? await (await import('./keeper.tsx')).Keeper.open(stack) : undefined,
    title: titleOf(v, listings.all),
    seed:
      seed === undefined
        ? undefined
        : check.whole(/^\d+$/.test(seed) ? Number(seed) : seed, 'The seed', 0, Number.MAX_SAFE_INTEGER),
    bot: bot !== undefined,
    async newer() {
      const today = new Listings();
      try {
        if ((await today.resolve(v)).hash === stack.hash) return this === choice ? undefined : choice;
      } catch (error) {
        if (!isExpected(error)) throw error;
        const reason = `This game is no longer offered. ${messageOf(error)}`;
        return this.unranked ? undefined : { ...choice, unranked: reason };
      }
      return resolve(query, v, today);
    },
  };
  return choice;
}

let isFirst = true;

export async function choose(query: Query): Promise<Choice> {
  // A player's own set can be too long for an address.
  const own = query.owned === undefined ? undefined : await ask<Collection>('GET', 'api/me/pieces');
  // They are as old as the document, so they serve its first game only.
  const listings = new Listings().add((isFirst && builtIn.listings) || []);
  isFirst = false;
  return resolve(query, own?.variant ?? query.v ?? '', listings);
}
