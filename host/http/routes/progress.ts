// Saved progress follows a player from one device to the next.
import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Progress, ProgressList } from '../../../core/api/progress.ts';
import { checkJson } from '../../../core/json.ts';
import { LIMITS } from '../../../core/limits.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { unbanned, visitor } from '../identity.ts';
import type { Site } from '../site.ts';

const pluginId = z.string().regex(/^[a-z\d-]{1,64}$/, "must be a plugin's id");
const fields = {
  data: checkedBy(z.unknown(), (value) => checkJson(value, 'data', 'saved-bytes', LIMITS.savedBytes)),
  at: z.int().min(0),
  ranked: z.boolean().default(false),
};
const progress = z.object({ ...fields, plugin: z.string() }) satisfies z.ZodType<Progress>;
const ids = z
  .string()
  .transform((text) => text.split(','))
  .pipe(z.array(pluginId).max(LIMITS.pluginsInStack));

export function progressRoutes(site: Site): OpenAPIHono {
  const routes = new Routes('Players');

  routes.on(
    'GET /api/me/progress',
    {
      summary: 'What plugins have saved for the player',
      security: 'player',
      query: z.object({ ids: ids.optional() }),
      reply: z.object({ progress: z.array(progress) }) satisfies z.ZodType<ProgressList>,
    },
    async ({ c, query }) => {
      const player = await visitor(site, c);
      return { progress: player ? await site.store.progress.list(player.id, query.ids) : [] };
    },
  );

  routes.on(
    'PUT /api/me/progress/:id',
    {
      summary: "Keep a plugin's progress, or reset it with null",
      security: 'player',
      params: z.object({ id: pluginId }),
      body: z.object({ ...fields, blind: z.boolean().optional() }),
      reply: progress,
    },
    async ({ c, params: { id }, body }) => {
      const player = (await visitor(site, c)) ?? fail(401, 'no-name', {}, 'Get a ticket or a name first.');
      return site.store.progress.put(unbanned(player).id, id, body);
    },
  );

  return routes.app;
}
