// What the play page is to play.
import type { Collection } from '../../../core/api/shop.ts';
import * as check from '../../../core/check.ts';
import type { Saved } from '../../../core/engine/state.ts';
import { isExpected, messageOf } from '../../../core/errors.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { ask, newestCopy } from '../../game/api.ts';
import { builtIn } from '../../game/built-in.ts';
import { Listings } from '../../game/listings.ts';
import { endQuiet, isQuiet } from '../../game/quiet.ts';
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
  /** Its plugins are a copy that the browser had, so `newer` is asked as soon as its first game shows. */
  mayBeStale?: boolean;
  /** What the next game should be, if that is no longer this. */
  newer?(): Promise<Choice | undefined>;
}

function whyUnranked({ seed, bot }: Query): string | undefined {
  if (bot !== undefined) return 'The bot is playing.';
  return seed === undefined ? undefined : 'This game has a chosen seed.';
}

async function resolve(query: Query, v: string, listings = new Listings(), mayBeStale = false): Promise<Choice> {
  const { seed, bot } = query;
  const listed = await listings.resolve(v);
  const unranked = whyUnranked(query);
  // The tickets travel while the plugins and the sandbox do.
  if (!unranked) stockTickets(listed);
  const stack = await withCode(listed);
  const keeps = bot === undefined && mayKeepProgress(stack);
  // Another device may have got further.
  if (keeps) endQuiet();
  const choice: Choice = {
    unranked,
    mayBeStale,
    stack,
    keeper: keeps ? await (await import('./keeper.tsx')).Keeper.open(stack) : undefined,
    title: titleOf(v, listings.all),
    seed:
      seed === undefined
        ? undefined
        : check.whole(/^\d+$/.test(seed) ? Number(seed) : seed, 'The seed', 0, Number.MAX_SAFE_INTEGER),
    bot: bot !== undefined,
    async newer() {
      const today = new Listings(newestCopy());
      try {
        const { hash, skin } = await today.resolve(v);
        if (hash === stack.hash && JSON.stringify(skin) === JSON.stringify(stack.skin))
          return this === choice ? undefined : choice;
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
  // They are as old as the document, so they serve its first game only.
  const given = isFirst ? builtIn.listings : undefined;
  isFirst = false;
  const { v = '', owned } = query;
  if (owned === undefined && (given || isQuiet())) {
    // Only the server's own plugins can say what is wrong with a variant.
    const choice = await resolve(query, v, new Listings().add(given ?? []), true).catch(() => undefined);
    if (choice) return choice;
  }
  endQuiet();
  // A player's own set can be too long for an address.
  return resolve(query, owned === undefined ? v : ((await ask<Collection>('GET', 'api/me/pieces')).variant ?? v));
}
