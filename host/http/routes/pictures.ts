import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { etag } from 'hono/etag';
import type { Picture, PictureReply } from '../../../core/api/picture.ts';
import type { Skin } from '../../../core/plugin-api.ts';
import { fail, Routes } from '../endpoint.ts';
import { payerOf } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

const query = z.object({
  variant: z.string().optional(),
  plugin: z
    .string()
    .regex(/^[a-z\d-]{1,64}(@[\da-f]{8,64})?$/, 'must be an id or id@HASH')
    .optional(),
});
const reply: z.ZodType<PictureReply> = z.object({
  variant: z.string().nullable(),
  picture: schemas.outline<Picture>('Picture', {}).nullable(),
  skin: schemas.outline<Skin>('Skin', {}).optional(),
});

export function pictureRoutes(site: Site): OpenAPIHono {
  const { pictures } = site;
  const routes = new Routes('Plugins');
  routes.app.use('/api/picture', etag());
  return routes.on(
    'GET /api/picture',
    { summary: 'A moment of the bot playing a variant, or a plugin on a game that it fits', query, reply },
    async ({ c, query: { variant, plugin = '' } }) => {
      if ((variant === undefined) === (plugin === ''))
        fail(400, 'wrong-value', { field: 'variant' }, 'Give either a "variant" or a "plugin".');
      const payer = payerOf(site, c);
      const found = await (variant === undefined
        ? pictures.ofPlugin(plugin, payer)
        : pictures.ofVariant(variant, payer));
      c.header('Cache-Control', 'no-cache');
      return found ?? fail(404, 'not-found', { what: 'plugin', name: plugin }, `"${plugin}" is not on offer here.`);
    },
  ).app;
}
