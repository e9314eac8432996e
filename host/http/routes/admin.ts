import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { CostList, PlayerList, ReviewRequest } from '../../../core/api/admin.ts';
import type { ModSummary, ModVersion } from '../../../core/api/mods.ts';
import { fail, Routes } from '../endpoint.ts';
import { requireAdmin } from '../identity.ts';
import { brokenWithout, type Loss } from '../library/users.ts';
import { longJson, sendJson } from '../long-json.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const MOST_COSTS = 200;
const MOST_NAMED = 20;
const forcing = z.object({
  force: z.enum(['true', 'false']).optional().describe('With false, it is refused if other plugins need what would go'),
});
const seconds = z.object({ runs: z.number(), rooms: z.number(), checks: z.number(), carrying: z.number() });
const costList = z.object({
  costs: z.array(z.object({ id: z.string(), published: z.boolean(), hidden: z.boolean(), seconds })),
}) satisfies z.ZodType<CostList>;

export function adminRoutes(site: Site): OpenAPIHono {
  const { mods, boards, players, shop } = site.store;
  const { library } = site;
  const routes = new Routes('Admin');
  const admin = { security: 'admin', guard: (c: Context) => requireAdmin(site, c) } as const;
  const onOne = { ...admin, params: schemas.byId };
  const words = z.string().regex(/^[^\0]{0,300}$/, 'must be a short text');

  const modNamed = async (id: string): Promise<ModSummary> =>
    (await library.listMods({ id }))[0] ??
    fail(404, 'not-found', { what: 'mod', name: id }, `No mod named "${id}" has been published here.`);
  const changed = async (id: string): Promise<ModSummary> => {
    await site.notices.announce('mods', { id });
    return modNamed(id);
  };
  /** Only for a caller that asks, as scripts written for version 0.1 expect no refusal. `doing` begins its sentence. */
  const needUnused = async (force: string | undefined, doing: string, loss: Loss): Promise<void> => {
    const broken = force === 'false' ? await brokenWithout(library.known, loss) : [];
    if (broken.length === 0) return;
    const more = broken.length > MOST_NAMED ? ` and ${broken.length - MOST_NAMED} more` : '';
    const names = broken.slice(0, MOST_NAMED).map((id) => `"${id}"`);
    fail(409, 'in-use', { by: broken }, `${doing} also takes away what depends on it: ${names.join(', ')}${more}.`);
  };
  const review = {
    ...onOne,
    body: z.object({
      hash: schemas.hash.optional(),
      keepLater: z.boolean().optional(),
    }) satisfies z.ZodType<ReviewRequest>,
  };
  const versionOf = ({ id, versions }: ModSummary, wanted: string | undefined): ModVersion =>
    versions.find(({ hash }) => hash === (wanted ?? hash)) ??
    fail(404, 'not-found', { what: 'version', name: id }, `"${id}" has no such version.`);

  routes.on(
    'GET /api/admin/mods',
    { ...admin, summary: 'Every mod, in any state', reply: schemas.modList },
    async ({ c }) => sendJson(c, await longJson(await library.listMods(), '{"mods":', '}')),
  );

  routes.on(
    'GET /api/admin/costs',
    { ...admin, summary: 'What each plugin has lately cost the server', reply: costList },
    async () => {
      await site.ledger.flush();
      return { costs: await site.store.costs.dearest(site.now(), MOST_COSTS) };
    },
  );

  routes.on(
    'POST /api/admin/mods/:id/approve',
    {
      ...review,
      summary: 'Approve a version. The lobby offers it unless it has a later one; approving it again overrides that',
      reply: schemas.mod,
    },
    async ({ params: { id }, body }) => {
      const mod = await modNamed(id);
      const { hash, number, state } = versionOf(mod, body.hash);
      const lacking = library.inEffect(await mods.pins(hash)).find(({ available }) => !available);
      if (lacking)
        fail(
          409,
          'not-now',
          { action: 'approve', needs: lacking.id },
          `It uses version ${lacking.number} of "${lacking.id}". Approve that first, or show it if it is hidden.`,
        );
      const live = mod.versions.find((each) => each.hash === mod.live);
      await mods.approve(id, hash, (state === 'approved' && !body.keepLater) || number > (live?.number ?? 0));
      return changed(id);
    },
  );

  routes.on(
    'POST /api/admin/mods/:id/reject',
    { ...review, summary: 'Turn a version down', query: forcing, reply: schemas.mod },
    async ({ params: { id }, query, body }) => {
      const mod = await modNamed(id);
      const { hash, state } = versionOf(mod, body.hash);
      const next = mod.versions.find((each) => each.hash !== hash && each.state === 'approved');
      const successor = next && hash === mod.live ? `${id}@${next.hash}` : undefined;
      if (successor) await library.prepare(successor);
      if (state === 'approved')
        await needUnused(query.force, 'Turning this version down', { mods: next ? [] : [id], hash, successor });
      await mods.reject(id, hash);
      return changed(id);
    },
  );

  routes.on(
    'POST /api/admin/mods/:id/hide',
    { ...onOne, summary: 'Take a mod out of the lobby', query: forcing, reply: schemas.mod },
    async ({ params: { id }, query }) => {
      if (!(await modNamed(id)).hidden) await needUnused(query.force, `Hiding "${id}"`, { mods: [id] });
      await mods.setHidden(id, true);
      return changed(id);
    },
  );

  routes.on(
    'POST /api/admin/mods/:id/show',
    { ...onOne, summary: 'Put a hidden mod back', reply: schemas.mod },
    async ({ params: { id } }) => {
      await mods.setHidden(id, false);
      return changed(id);
    },
  );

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
        query: forcing,
        reply: schemas.account,
      },
      async ({ params, query }) => {
        const player =
          (await players.byIdOrName(params.player)) ??
          fail(404, 'not-found', { what: 'player' }, 'There is no such player.');
        const theirs = banned ? await mods.list({ author: player.id }) : [];
        const shown = theirs.flatMap(({ id, hidden }) => (hidden ? [] : id));
        if (shown.length > 0) await needUnused(query.force, `Hiding ${player.name}'s mods`, { mods: shown });
        await players.setBanned(player.id, banned);
        await site.notices.announce('mods', { author: player.id });
        return { ...player, banned };
      },
    );
  }

  return routes.app;
}
