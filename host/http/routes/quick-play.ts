// Quick play's queues, and their ladders.
import type { OpenAPIHono } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { fail, Routes } from '../endpoint.ts';
import { unbanned, visitor, visitorOrGuest } from '../identity.ts';
import { limit } from '../limits.ts';
import { Matchmaker } from '../quick-play/matchmaker.ts';
import { QueueChecks } from '../quick-play/queues.ts';
import { ladder, ladderQuery, queues, search, searchRequest } from '../quick-play/schemas.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

export function quickPlayRoutes(site: Site): OpenAPIHono {
  const { settings, store } = site;
  const routes = new Routes('Quick play');
  const matchmaker = new Matchmaker(site);
  const checks = new QueueChecks(site);
  checks.checkAll().catch((err) => site.log.warn({ err }, "Quick play's variants could not be checked yet."));

  const guard = async () =>
    settings.quickPlay.length > 0 || fail(404, 'quick-play-off', {}, 'Quick play is turned off on this server.');
  /** A plus that is not escaped arrives as a space. */
  const queueNamed = (name: string): string =>
    settings.quickPlay.find((queue) => queue === name || queue.replaceAll('+', ' ') === name) ??
    fail(404, 'not-found', { what: 'queue' }, 'This server has no such queue.');
  const firstOpen = async (names: string[]): Promise<string> => {
    let first: string | undefined;
    for (const queue of names) {
      const problem = await checks.problemOf(queue);
      if (problem === undefined) return queue;
      first ??= problem;
    }
    return fail(409, 'queue-closed', { queue: names[0] }, `This queue's game cannot be played now. ${first}`);
  };
  const searcher = async (c: Context): Promise<string> => {
    const player = await visitor(site, c);
    return player ? unbanned(player).id : fail(404, 'not-found', { what: 'search' }, 'You have no search. Begin one.');
  };
  const ofSearch = { guard, security: 'player', params: schemas.byId } as const;

  routes.on('GET /api/quick', { summary: "Quick play's queues", guard, reply: queues }, async () => ({
    queues: await Promise.all(
      settings.quickPlay.map(async (queue) => ({ queue, waiting: await matchmaker.waitingIn(queue) })),
    ),
  }));

  routes.on(
    'POST /api/quick',
    { summary: 'Begin to search for an opponent', guard, body: searchRequest, reply: search },
    async ({ c, body }) => {
      await limit(site, c, 'searches');
      const queue = await firstOpen(body.queue === undefined ? settings.quickPlay : [queueNamed(body.queue)]);
      return matchmaker.begin((await visitorOrGuest(site, c)).id, queue, body.resume);
    },
  );

  routes.on(
    'GET /api/quick/:id',
    { summary: 'Go on searching: ask each second until there is a room', ...ofSearch, reply: search },
    // A search outlasts a room that nobody came to, so uncounted it could open one after another.
    async ({ c, params }) => matchmaker.look(await searcher(c), params.id, () => limit(site, c, 'searches')),
  );

  routes.on(
    'POST /api/quick/:id/bot',
    { summary: 'Take the bot that is on offer', ...ofSearch, reply: search },
    async ({ c, params }) => {
      await limit(site, c, 'rooms');
      return matchmaker.takeBot(await searcher(c), params.id);
    },
  );

  routes.on(
    'DELETE /api/quick/:id',
    { summary: 'Stop searching', ...ofSearch, reply: schemas.done },
    async ({ c, params }) => {
      await store.searches.cancel(await searcher(c), params.id);
      return { ok: true as const };
    },
  );

  routes.on(
    'GET /api/ladder',
    { summary: "A queue's rated players, the best first", guard, query: ladderQuery, reply: ladder },
    async ({ c, query }) => {
      if (settings.ratings === 'off') fail(404, 'ratings-off', {}, 'Ratings are turned off on this server.');
      await limit(site, c, 'ladders');
      const queue = queueNamed(query.queue ?? settings.quickPlay[0]);
      const player = await visitor(site, c);
      const own = player && (await store.ratings.of(player.id)).find((each) => each.queue === queue);
      const you = own ? { ...own, player: { id: player.id, name: player.name ?? '' } } : null;
      return { queue, ...(await store.ratings.ladder(queue, query.limit, query.after)), you };
    },
  );

  return routes.app;
}
