import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { authorOf } from '../../../core/api/browse.ts';
import type { ModPage, ModSummary, PublishReply, PublishRequest, SiteListing } from '../../../core/api/mods.ts';
import { listingOf, needsOf } from '../../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import { checkPortable } from '../../plugins/portable.ts';
import { hiddenAmong } from '../../store/hidden.ts';
import { takenId } from '../../store/mods.ts';
import type { NewPin } from '../../store/pins.ts';
import { checkedBy, fail, Routes } from '../endpoint.ts';
import { claimsAdmin, namedPlayer, requireAdmin, visitor } from '../identity.ts';
import { admitLargeUploads, checkCodeSize, limitUploads, UPLOAD_BYTES } from '../large-uploads.ts';
import { pinsFor } from '../library/pinning.ts';
import { usersOf } from '../library/users.ts';
import { pinsField } from '../library/versions.ts';
import { hostListing } from '../library.ts';
import { payerOf } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';
import type { Upload } from '../work/uploads.ts';

/** Every server holds each mod's listing, and a short file can compute a vast one. */
const LISTING_BYTES = 256 * 1024;
const MOST_USERS = 100;

/** The hash tells the original from a stranger that has its id on this server. */
async function originalOf({ library, store }: Site, { remixOf }: SiteListing): Promise<ModPage['original']> {
  const offered = remixOf && library.known.get(remixOf.id)?.manifest;
  if (!offered) return undefined;
  const { id, name, origin } = offered;
  const original = { id, name, author: authorOf(offered) };
  if (offered.hash.startsWith(remixOf.hash ?? '')) return original;
  const hash = await store.plugins.findVersion(id, remixOf.hash ?? '');
  if (!hash) return undefined;
  const canShow = origin === 'published' && (await hiddenAmong(store.db, [hash])).size === 0;
  return canShow ? { ...original, hash } : original;
}

async function relationsOf(site: Site, listing: SiteListing): Promise<Pick<ModPage, 'uses' | 'usedBy' | 'original'>> {
  const { known } = site.library;
  const pins = new Map(Object.entries(listing.pins ?? {}));
  const users = (await usersOf(known, listing.id)).slice(0, MOST_USERS);
  return {
    uses: [...new Set(needsOf(listing))].map((id) => ({
      id,
      name: known.get(id)?.manifest.name ?? id,
      hash: pins.get(id),
    })),
    usedBy: users.map(({ id, name }) => ({ id, name })),
    original: await originalOf(site, listing),
  };
}

async function pageOfOwn(site: Site, plugin: LoadedPlugin): Promise<ModPage> {
  const { id, name, description } = plugin.manifest;
  const summary = { id, name, description, publisher: null, hidden: false, live: plugin.hash, versions: [] };
  const listing = hostListing(plugin);
  return { ...summary, listing, source: plugin.source, ...(await relationsOf(site, listing)) };
}

function asPublic(mod: ModSummary): ModSummary {
  return { ...mod, versions: mod.hidden ? [] : mod.versions.filter(({ state }) => state === 'approved') };
}

/** Refuses what can be refused without playing it, and gives its pins. */
async function accept(site: Site, { plugin, assets }: Upload, author: string, pending = {}): Promise<NewPin[]> {
  const { store, library, settings } = site;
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
  const isApproved = before?.versions.some(({ hash, state }) => hash === plugin.hash && state === 'approved');
  return pinsFor(site, plugin, settings.publishing === 'open' || isApproved ? undefined : { author, hashes: pending });
}

export function modRoutes(site: Site): OpenAPIHono {
  const { settings, library, uploads, store } = site;
  const routes = new Routes('Mods');
  routes.app.post('/api/mods', admitLargeUploads(site));

  async function guard(c: Context): Promise<void> {
    if (settings.publishing === 'closed')
      fail(403, 'not-allowed', { action: 'publish' }, 'Publishing is closed on this server.');
    await limitUploads(site, c);
  }

  async function published(id: string, version: PublishReply['version']): Promise<PublishReply> {
    await site.notices.announce('mods', { id });
    const pins = await store.mods.pins(version.hash);
    return { id, version, ...(pins.length > 0 && { pins }) };
  }

  routes.on(
    'POST /api/mods',
    {
      summary: 'Publish a mod, or a new version of one',
      security: 'player',
      guard,
      body: z.object({
        source: checkedBy(schemas.source.superRefine(checkCodeSize), checkPortable),
        assets: z
          .record(schemas.hash, z.string())
          .optional()
          .describe('The bytes of each file in source.assets, in base64, by hash'),
        pending: z
          .record(schemas.id, schemas.hash)
          .optional()
          .describe('Your versions that await review, by id, to pin in place of those on offer'),
      }) satisfies z.ZodType<PublishRequest>,
      maxBytes: UPLOAD_BYTES,
      reply: schemas.published,
    },
    async ({ c, body }) => {
      const author = await namedPlayer(site, c);
      const { plugin, assets, pins } = await uploads.check(body, payerOf(site, c, author.id), (loaded) =>
        accept(site, loaded, author.id, body.pending),
      );
      const approved = settings.publishing === 'open';
      const version = await store.mods.publish(author.id, plugin, approved, site.now(), { assets, pins });
      return published(plugin.manifest.id, version);
    },
  );

  routes.on(
    'POST /api/mods/:id/pins',
    {
      summary: "Move your mod's live version to what is now on offer of the mods that it uses",
      security: 'player',
      guard,
      params: schemas.byId,
      reply: schemas.published,
    },
    async ({ c, params: { id } }) => {
      const author = await namedPlayer(site, c);
      const [mod] = await store.mods.list({ id, author: author.id });
      const version =
        mod?.versions.find(({ hash }) => hash === mod.live) ??
        fail(404, 'not-found', { what: 'mod', name: id }, `You have no approved version of "${id}" here.`);
      const payer = payerOf(site, c, author.id);
      const { pins } = await uploads.check(version.hash, payer, (loaded) => accept(site, loaded, author.id));
      await store.mods.repin(version.hash, pins);
      return published(id, version);
    },
  );

  routes.on(
    'GET /api/me/mods',
    { summary: "The player's own mods, in any state", security: 'player', reply: schemas.modList },
    async ({ c }) => {
      const player = await visitor(site, c);
      return { mods: player ? await library.listMods({ author: player.id }) : [] };
    },
  );

  routes.on(
    'GET /api/mods/:id',
    {
      summary: "A mod or one of the host's plugins, with its source",
      params: schemas.byId,
      query: z.object({
        hash: z
          .string()
          .regex(/^[\da-f]{8,64}$/, 'must be 8 to 64 digits of a hash')
          .optional(),
      }),
      reply: schemas.modPage,
    },
    async ({ c, params: { id }, query }): Promise<ModPage> => {
      const own = library.own.get(id);
      if (own?.hash.startsWith(query.hash ?? '')) return pageOfOwn(site, own);
      const [found] = await store.mods.list({ id });
      if (!found && !own) fail(404, 'not-found', { what: 'mod', name: id }, `There is no mod named "${id}" here.`);
      const isAdmin = claimsAdmin(c);
      if (isAdmin) await requireAdmin(site, c);
      const seesAll = isAdmin || found?.publisher?.id === (await visitor(site, c))?.id;
      const mod = found && (seesAll ? found : asPublic(found));
      const wanted = query.hash ?? mod?.live ?? '';
      const version = mod?.versions.find(({ hash }) => hash.startsWith(wanted));
      if (!version)
        fail(
          404,
          'not-found',
          { what: query.hash ? 'version' : 'mod', name: id },
          query.hash ? `"${id}" has no such version here.` : `There is no mod named "${id}" here.`,
        );
      const [plugin] = await store.plugins.load([version.hash]);
      const pins = await store.mods.pins(version.hash);
      const listing = {
        ...listingOf(plugin),
        origin: 'published' as const,
        publisher: mod.publisher,
        ...pinsField(pins),
      };
      return {
        ...mod,
        pins: library.inEffect(pins),
        listing,
        source: plugin.source,
        ...(await relationsOf(site, listing)),
      };
    },
  );

  return routes.app;
}
