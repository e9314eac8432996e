// Players' public pages.

import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { GameList } from '../../../core/api/profiles.ts';
import { readPage } from '../../store/paging.ts';
import { NEWEST, type Place } from '../../store/profiles.ts';
import { inSlices } from '../../store/slices.ts';
import { bestsOf } from '../bests.ts';
import { readCursor, showBoard, storedBoard, withoutOptions } from '../boards.ts';
import { fail, Routes } from '../endpoint.ts';
import { visitor } from '../identity.ts';
import { limit } from '../limits.ts';
import * as replies from '../profile-schemas.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const MOST_BESTS = 50;
const DESCRIPTION_LENGTH = 300;
/** Against the rate limit, as each best's rank is counted. */
const PAGE_COST = 5;

const noProfile = (): never => fail(404, 'not-found', { what: 'player' }, 'No player has a profile at this address.');

function placeOf(after: string | undefined): Place {
  const cursor = readCursor(after);
  return cursor ? { at: cursor[0], id: cursor[1] } : NEWEST;
}

const cursorAt = ({ at, id }: Place): string => `${at}-${id}`;

export function profileRoutes(site: Site): OpenAPIHono {
  const { profiles, ratings } = site.store;
  const routes = new Routes('Profiles');
  const costing = (cost: number) => async (c: Context) => {
    if (site.settings.profiles === 'off') fail(404, 'profiles-off', {}, 'Profiles are turned off on this server.');
    await limit(site, c, 'profiles', cost);
  };
  const list = { guard: costing(1), params: schemas.byId, query: schemas.paging };
  const playerWith = async (id: string) => (await profiles.find(id)) ?? noProfile();

  routes.on(
    'GET /api/players/:id',
    {
      summary: "A named player's bests, ratings and mods",
      guard: costing(PAGE_COST),
      params: schemas.byId,
      reply: replies.profile,
    },
    async ({ params: { id } }) => {
      const player = (await profiles.headline(id)) ?? noProfile();
      const bests = await bestsOf(site, id, MOST_BESTS);
      const mods = (await profiles.modIds(id)).flatMap((mod) => {
        const listing = site.library.known.get(mod)?.manifest;
        if (listing?.publisher?.id !== id) return [];
        return { id: mod, name: listing.name, description: listing.description.slice(0, DESCRIPTION_LENGTH) };
      });
      return {
        player: { ...player, mods: mods.length },
        bests: bests.map((best) => ({ ...best, board: withoutOptions(best.board) })),
        ratings: site.settings.ratings === 'on' ? await ratings.of(id) : [],
        mods,
      };
    },
  );

  routes.on(
    'GET /api/players/:id/games',
    { ...list, summary: "A player's verified games, the newest first", reply: replies.gameList },
    async ({ params, query }) => {
      const { id, name } = await playerWith(params.id);
      const read = (count: number) => profiles.games({ id, name }, count, placeOf(query.after));
      const { found, next } = await readPage(query.limit, read, ({ score }) => cursorAt(score));
      const games: GameList['games'] = [];
      await inSlices(found, async ({ board, score }) => {
        games.push({ board: withoutOptions(showBoard(site, await storedBoard(site, board))), score });
      });
      return { games, next };
    },
  );

  routes.on(
    'GET /api/players/:id/matches',
    { ...list, summary: "A player's public matches, and those that you played in too", reply: replies.matchList },
    async ({ c, params, query }) => {
      const [{ id }, viewer] = [await playerWith(params.id), await visitor(site, c)];
      const read = (count: number) => profiles.matches(id, viewer?.id, count, placeOf(query.after));
      const { found: matches, next } = await readPage(query.limit, read, cursorAt);
      return { matches, next };
    },
  );

  routes.on(
    'GET /api/players/:id/history',
    {
      ...list,
      summary: "A player's latest ranked runs on one leaderboard",
      query: z.object({ board: schemas.hash }),
      reply: replies.history,
    },
    async ({ params, query }) =>
      profiles.history((await playerWith(params.id)).id, await storedBoard(site, query.board)),
  );

  return routes.app;
}
