import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { fail, Routes } from '../endpoint.ts';
import { giveCookie, namedPlayer, visitor, visitorOrGuest } from '../identity.ts';
import { limit } from '../limits.ts';
import { name } from '../names.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

export function playerRoutes(site: Site): OpenAPIHono {
  const { players } = site.store;
  const routes = new Routes('Players');

  routes.on('GET /api/me', { summary: 'Who the cookie says this is', reply: schemas.me }, async ({ c }) => ({
    player: (await visitor(site, c)) ?? null,
  }));

  routes.on(
    'POST /api/me',
    { summary: 'Take a name, or change it', body: z.object({ name }), reply: schemas.named },
    async ({ c, body }) => {
      await limit(site, c, 'names');
      const player = await visitorOrGuest(site, c);
      const recoveryCode = await players.rename(player.id, body.name);
      // The lobby shows each mod's publisher.
      if (player.name !== null) await site.notices.announce('mods', { author: player.id });
      return { player: { ...player, name: body.name }, recoveryCode };
    },
  );

  routes.on(
    'POST /api/recover',
    {
      summary: 'Become the player whose recovery code this is',
      body: z.object({ code: z.string().max(100) }),
      reply: schemas.me,
    },
    async ({ c, body }) => {
      await limit(site, c, 'names');
      const before = await visitor(site, c);
      const found = await players.recover(body.code, before?.name === null && !before.deleted ? before.id : undefined);
      if (!found) fail(404, 'not-found', { what: 'player' }, 'No player has that recovery code.');
      await giveCookie(site, c, found.cookie);
      return { player: found.player };
    },
  );

  routes.on(
    'POST /api/me/recovery-code',
    { summary: 'Replace the recovery code', security: 'player', reply: schemas.recoveryCode },
    async ({ c }) => ({ recoveryCode: await players.newRecoveryCode((await namedPlayer(site, c)).id) }),
  );

  return routes.app;
}
