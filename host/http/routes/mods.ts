import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { ModPage, ModSummary, PublishRequest } from '../../../core/api/mods.ts';
import { listingOf } from '../../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import { checkPortable } from '../../plugins/portable.ts';
import { takenId } from '../../store/mods.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { claimsAdmin, namedPlayer, requireAdmin, visitor } from '../identity.ts';
import { admitLargeUploads, checkCodeSize, limitUploads, UPLOAD_BYTES } from '../large-uploads.ts';
import { hostListing } from '../library.ts';
import { payerOf } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';
import type { Upload } from '../work/uploads.ts';

/** Every server holds each mod's listing, and a short file can compute a vast one. */
const LISTING_BYTES = 256 * 1024;

function pageOfOwn(plugin: LoadedPlugin): ModPage {
  const { id, name, description } = plugin.manifest;
  const summary = { id, name, description, publisher: null, hidden: false, live: plugin.hash, versions: [] };
  return { ...summary, listing: hostListing(plugin), source: plugin.source };
}

function asPublic(mod: ModSummary): ModSummary {
  return { ...mod, versions: mod.hidden ? [] : mod.versions.filter(({ state }) => state === 'approved') };
}

/** What can be refused without playing it. */
async function accept({ store, library }: Site, { plugin, assets }: Upload, author: string): Promise<void> {
  const { id } = plugin.manifest;
  const [before] = await store.mods.list({ id });
  if (library.own.has(id) || (before && before.publisher?.id !== author)) throw takenId(id);
  if (before?.hidden) fail(403, 'hidden', { name: id }, `The host has hidden "${id}", so it takes no new versions.`);
  if (JSON.stringify(listingOf(plugin)).length > LISTING_BYTES)
    fail(
      413,
      'over-limit',
      { what: 'manifest-bytes', limit: LISTING_BYTES },
      "A published mod's declared pieces and options come to at most 256 KB. Add pieces in setup instead.",
    );
  await store.assets.checkQuota(author, assets);
}

export function modRoutes(site: Site): OpenAPIHono {
  const { settings, library, uploads, store } = site;
  const routes = new Routes('Mods');
  routes.app.post('/api/mods', admitLargeUploads(site));

  routes.on(
    'POST /api/mods',
    {
      summary: 'Publish a mod, or a new version of one',
      security: 'player',
      async guard(c) {
        if (settings.publishing === 'closed')
          fail(403, 'not-allowed', { action: 'publish' }, 'Publishing is closed on this server.');
        await limitUploads(site, c);
      },
      body: z.object({
        source: checkedBy(schemas.source.superRefine(checkCodeSize), checkPortable),
        assets: z
          .record(schemas.hash, z.string())
          .optional()
          .describe('The bytes of each file in source.assets, in base64, by hash'),
      }) satisfies z.ZodType<PublishRequest>,
      maxBytes: UPLOAD_BYTES,
      reply: schemas.published,
    },
    async ({ c, body }) => {
      const author = await namedPlayer(site, c);
      const { plugin, assets } = await uploads.check(body, payerOf(site, c, author.id), (loaded) =>
        accept(site, loaded, author.id),
      );
      const { id } = plugin.manifest;
      const version = await store.mods.publish(author.id, plugin, settings.publishing === 'open', site.now(), assets);
      await site.notices.announce('mods', { id });
      return { id, version };
    },
  );

  routes.on(
    'GET /api/me/mods',
    { summary: "The player's own mods, in any state", security: 'player', reply: schemas.modList },
    async ({ c }) => {
      const player = await visitor(site, c);
      return { mods: player ? await store.mods.list({ author: player.id }) : [] };
    },
  );

  routes.on(
    'GET /api/mods/:id',
    {
      summary: "A mod or one of the host's plugins, with its source",
      params: schemas.byId,
      query: z.object({ hash: schemas.hash.optional() }),
      reply: schemas.modPage,
    },
    async ({ c, params: { id }, query }): Promise<ModPage> => {
      const own = library.own.get(id);
      if (own && (query.hash ?? own.hash) === own.hash) return pageOfOwn(own);
      const [found] = await store.mods.list({ id });
      if (!found && !own) fail(404, 'not-found', { what: 'mod', name: id }, `There is no mod named "${id}" here.`);
      const isAdmin = claimsAdmin(c);
      if (isAdmin) await requireAdmin(site, c);
      const seesAll = isAdmin || found?.publisher?.id === (await visitor(site, c))?.id;
      const mod = found && (seesAll ? found : asPublic(found));
      const wanted = query.hash ?? mod.live ?? mod.versions[0]?.hash;
      if (!mod?.versions.some(({ hash }) => hash === wanted))
        fail(
          404,
          'not-found',
          { what: query.hash ? 'version' : 'mod', name: id },
          query.hash ? `"${id}" has no such version here.` : `There is no mod named "${id}" here.`,
        );
      const [plugin] = await store.plugins.load([wanted]);
      const listing = { ...listingOf(plugin), origin: 'published' as const, publisher: mod.publisher };
      return { ...mod, listing, source: plugin.source };
    },
  );

  return routes.app;
}
