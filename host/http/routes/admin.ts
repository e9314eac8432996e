import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { CostList, PlayerList, ReviewRequest } from '../../../core/api/admin.ts';
import type { ModSummary } from '../../../core/api/mods.ts';
import { fail, Routes } from '../endpoint.ts';
import { requireAdmin } from '../identity.ts';
import { longJson, sendJson } from '../long-json.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const MOST_COSTS = 200;
const seconds = z.object({ runs: z.number(), rooms: z.number(), checks: z.number(), carrying: z.number() });
const costList = z.object({
  costs: z.array(z.object({ id: z.string(), published: z.boolean(), hidden: z.boolean(), seconds })),
}) satisfies z.ZodType<CostList>;

export function adminRoutes(site: Site): OpenAPIHono {
  const { mods, boards, players, shop } = site.store;
  const routes = new Routes('Admin');
  const admin = { security: 'admin', guard: (c: Context) => requireAdmin(site, c) } as const;
  const onOne = { ...admin, params: schemas.byId };
  const words = z.string().regex(/^[^\0]{0,300}$/, 'must be a short text');

  const modNamed = async (id: string): Promise<ModSummary> =>
    (await mods.list({ id }))[0] ??
    fail(404, 'not-found', { what: 'mod', name: id }, `No mod named "${id}" has been published here.`);
  const changed = async (id: string): Promise<ModSummary> => {
    await site.notices.announce('mods', { id });
    return modNamed(id);
  };

  routes.on(
    'GET /api/admin/mods',
    { ...admin, summary: 'Every mod, in any state', reply: schemas.modList },
    async ({ c }) => sendJson(c, await longJson(await mods.list(), '{"mods":', '}')),
  );

  routes.on(
    'GET /api/admin/costs',
    { ...admin, summary: 'What each plugin has lately cost the server', reply: costList },
    async () => {
      await site.ledger.flush();
      return { costs: await site.store.costs.dearest(site.now(), MOST_COSTS) };
    },
  );

  for (const verdict of ['approve', 'reject'] as const) {
    routes.on(
      `POST /api/admin/mods/:id/${verdict}`,
      {
        ...onOne,
        summary: verdict === 'approve' ? 'Offer a version in the lobby' : 'Turn a version down',
        body: z.object({ hash: schemas.hash.optional() }) satisfies z.ZodType<ReviewRequest>,
        reply: schemas.mod,
      },
      async ({ params: { id }, body }) => {
        const { versions } = await modNamed(id);
        const version = versions.find(({ hash }) => hash === (body.hash ?? hash));
        if (!version) fail(404, 'not-found', { what: 'version', name: id }, `"${id}" has no such version.`);
        await mods[verdict](id, version.hash);
        return changed(id);
      },
    );
  }

  for (const action of ['hide', 'show']) {
    const summary = action === 'hide' ? 'Take a mod out of the lobby' : 'Put a hidden mod back';
    routes.on(`POST /api/admin/mods/:id/${action}`, { ...onOne, summary, reply: schemas.mod }, async ({ params }) => {
      await mods.setHidden(params.id, action === 'hide');
      return changed(params.id);
    });
  }

  routes.on(
    'DELETE /api/admin/scores/:id',
    { ...onOne, summary: 'Remove a score', reply: schemas.done },
    async ({ params }) =>
      (await boards.remove(params.id))
        ? { ok: true }
        : fail(404, 'not-found', { what: 'score' }, 'There is no such score.'),
  );

  routes.on(
    'DELETE /api/admin/pieces/:id',
    { ...onOne, summary: 'Take a piece out of the shop', reply: schemas.done },
    async ({ params }) =>
      (await shop.withdraw(params.id))
        ? { ok: true }
        : fail(404, 'not-found', { what: 'piece' }, 'There is no such piece.'),
  );

  routes.on(
    'GET /api/admin/players',
    {
      ...admin,
      summary: 'Players whose names start so, or else those who are banned',
      query: z.object({ name: words.optional() }),
      reply: z.object({ players: z.array(schemas.account) }) satisfies z.ZodType<PlayerList>,
    },
    async ({ query }) => ({ players: await players.search(query.name) }),
  );

  for (const action of ['ban', 'unban']) {
    const banned = action === 'ban';
    routes.on(
      `POST /api/admin/players/:player/${action}`,
      {
        ...admin,
        summary: banned ? 'Ban a player, by id or name' : 'Lift a ban',
        params: z.object({ player: words }),
        reply: schemas.account,
      },
      async ({ params }) => {
        const player =
          (await players.byIdOrName(params.player)) ??
          fail(404, 'not-found', { what: 'player' }, 'There is no such player.');
        await players.setBanned(player.id, banned);
        await site.notices.announce('mods', { author: player.id });
        return { ...player, banned };
      },
    );
  }

  return routes.app;
}
