// Rooms, their sockets, and the matches that they leave behind.

import { upgradeWebSocket } from '@hono/node-server';
import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { MatchSummary, StoredMatch } from '../../../core/api/matches.ts';
import type { KeptRoomsReply } from '../../../core/api/rooms.ts';
import { ROOM_LIMITS, type RoomListing } from '../../../core/match/protocol.ts';
import type { Visitor } from '../../rooms/connection.ts';
import { problemOf } from '../../rooms/kept-rooms.ts';
import { NO_ROOM } from '../../rooms/rooms.ts';
import { socketEvents } from '../../rooms/sockets.ts';
import { isTemporary } from '../../store/errors.ts';
import { fail, Routes } from '../endpoint.ts';
import { isSameOrigin } from '../guards.ts';
import { namedPlayer, unbanned, visitor } from '../identity.ts';
import { resolveAffordably } from '../library/stacks.ts';
import { addressOf, limit } from '../limits.ts';
import { replayOfSeat, sendReplay } from '../replay-file.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const MOST_LISTED = 100;

const settings = z.object({
  variant: z.string().max(ROOM_LIMITS.variantLength),
  firstTo: z.int().min(1).max(ROOM_LIMITS.firstTo).default(1),
  seats: z.int().min(2).max(ROOM_LIMITS.players).default(ROOM_LIMITS.usualSeats),
  public: z.boolean().default(false),
});
const listing: z.ZodType<RoomListing> = settings
  .extend({ id: z.string(), host: z.string().nullable(), players: z.int(), spectators: z.int(), playing: z.boolean() })
  .openapi('Room');
const keptRooms: z.ZodType<KeptRoomsReply> = z
  .object({ rooms: z.array(settings.extend({ id: z.string(), problem: z.string().nullable() })), limit: z.int() })
  .openapi('KeptRooms');
const records = z.array(z.looseObject({}));
const summary = schemas.outline<MatchSummary>('MatchSummary', {
  id: z.string(),
  variant: z.string(),
  winner: z.int().nullable(),
  players: records,
});
const stored = schemas.outline<StoredMatch>('Match', { summary, stacks: records, rounds: records });
const place = z.coerce.number().int().min(0);

/** Rooms are open to strangers, so while the database is away everyone comes in as one. */
async function entrant(site: Site, c: Context): Promise<Visitor> {
  const player = await visitor(site, c).catch((error) => {
    if (!isTemporary(error)) throw error;
  });
  return player ? { id: unbanned(player).id, name: player.name } : null;
}

export function roomRoutes(site: Site): OpenAPIHono {
  const { rooms, store, gateway, sockets } = site;
  const routes = new Routes('Rooms');
  const findMatch = async (id: string) =>
    (await store.matches.find(id)) ?? fail(404, 'not-found', { what: 'match' }, 'There is no such match.');
  const keptBy = async (owner: string): Promise<KeptRoomsReply> => {
    const resolve = (variant: string) => resolveAffordably(variant, site.library.known);
    const kept = (await store.rooms.ownedBy(owner)).map(({ id, detail }) => ({ id, ...detail.settings }));
    for (const { variant } of kept) await site.library.prepare(variant);
    return {
      rooms: kept.map((room) => ({ ...room, problem: problemOf(room.variant, { resolve }) })),
      limit: ROOM_LIMITS.kept,
    };
  };

  routes.on(
    'GET /api/rooms',
    { summary: 'The public rooms, the fullest first', reply: z.object({ rooms: z.array(listing) }) },
    async () => {
      const shown = (await rooms.directory.list()).filter((room) => room.public && room.host !== null);
      return { rooms: shown.sort((a, b) => b.players - a.players).slice(0, MOST_LISTED) };
    },
  );

  routes.on('POST /api/rooms', { summary: 'Open a room', body: settings, reply: listing }, async ({ c, body }) => {
    await limit(site, c, 'rooms');
    await entrant(site, c);
    return rooms.create(body);
  });

  routes.on(
    'GET /api/rooms/:id',
    { summary: 'A room, public or private', params: schemas.byId, reply: listing },
    async ({ params: { id } }) => {
      const open = await rooms.directory.find(id);
      if (open) return open;
      const { detail } = (await store.rooms.find(id)) ?? fail(404, NO_ROOM.code, NO_ROOM.values, NO_ROOM.message);
      return { id, ...detail.settings, host: null, players: 0, spectators: 0, playing: false };
    },
  );

  routes.on(
    'GET /api/me/rooms',
    { summary: 'The rooms that you keep', security: 'player', reply: keptRooms },
    async ({ c }) => keptBy((await namedPlayer(site, c)).id),
  );

  routes.on(
    'DELETE /api/me/rooms/:id',
    { summary: 'Give up a room that you keep', security: 'player', params: schemas.byId, reply: keptRooms },
    async ({ c, params }) => {
      const owner = (await namedPlayer(site, c)).id;
      if (!(await store.rooms.remove(params.id, owner)))
        fail(404, 'not-found', { what: 'room' }, 'You keep no such room.');
      await rooms.kept.review();
      return keptBy(owner);
    },
  );

  routes.app.get(
    '/api/rooms/:id/socket',
    upgradeWebSocket(async (c) => {
      if (!isSameOrigin(c, site.settings.trustProxy))
        fail(403, 'cross-site', {}, 'Another site cannot join a room here.');
      const who = await entrant(site, c);
      const [id, address] = [String(c.req.param('id')), addressOf(c, site.settings.trustProxy)];
      return socketEvents((connection) =>
        sockets.admit(address, connection, () => gateway.connect(id, connection, who, address)),
      );
    }),
    () =>
      fail(
        426,
        'needs-websocket',
        {},
        'This address is for a WebSocket. A proxy in front of the server must pass upgrades on.',
      ),
  );

  routes.on(
    'GET /api/matches',
    { summary: 'The latest matches of public rooms and quick play', reply: z.object({ matches: z.array(summary) }) },
    async () => ({ matches: await store.matches.latest(20) }),
  );

  routes.on(
    'GET /api/matches/:id',
    { summary: "A match, with every board's inputs", params: schemas.byId, reply: stored },
    async ({ c, params }) => {
      await limit(site, c, 'replays');
      return findMatch(params.id);
    },
  );

  routes.on(
    'GET /api/matches/:id/replay',
    {
      summary: "One board's replay file",
      params: schemas.byId,
      query: z.object({ round: place.min(1).default(1), seat: place }),
      reply: 'application/octet-stream',
    },
    async ({ c, params: { id }, query: { round, seat } }) => {
      await limit(site, c, 'replays');
      const match = await findMatch(id);
      if (!match.rounds[round - 1]?.boards[seat])
        fail(404, 'not-found', { what: 'board' }, 'The match has no such board.');
      const replay = await replayOfSeat(site, match, round - 1, seat);
      return sendReplay(site, c, replay, `${id}-${round}-${seat}`);
    },
  );

  return routes.app;
}
