import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { etag } from 'hono/etag';
import { idsIn, listingsFor, pageOf } from '../../../core/api/browse.ts';
import {
  type Card,
  type CataloguePage,
  type CatalogueQuery,
  type ListingsReply,
  LONGEST_SEARCH,
  MOST_CARDS,
  type Revision,
  SORTS,
} from '../../../core/api/catalogue.ts';
import type { Catalogue } from '../../plugins/catalogue.ts';
import { prebuiltIds } from '../../plugins/prebuilt.ts';
import { Routes } from '../endpoint.ts';
import type { Orders } from '../library/orders.ts';
import { PluginIndex } from '../library/plugin-index.ts';
import { indexedOwn } from '../library.ts';
import { longJson, sendJson } from '../long-json.ts';
import * as schemas from '../schemas.ts';

export interface CodeSource {
  index(): PluginIndex;
  /** Brings the versions among these names to hand. */
  fetchVersions?(names: string[]): Promise<void> | undefined;
  /** Without them there is only the usual order. */
  orders?: Orders;
  /** JSON, ready to send. */
  code(hash: string): Promise<string | undefined>;
}

const ids = z
  .string()
  .regex(/^([a-z\d-]{1,64}(,[a-z\d-]{1,64}){0,255})?$/, 'must be at most 256 ids, with commas between them');
const names = z
  .string()
  .regex(
    /^([a-z\d-]{1,64}(@[\da-f]{8,64})?(,(?=.)|$)){0,256}$/,
    'must be at most 256 ids or id@HASH, with commas between them',
  );
const catalogueQuery = z.object({
  kind: z.enum(['game', 'rule', 'skin']).optional(),
  origin: z.enum(['host', 'published']).optional(),
  search: z.string().max(LONGEST_SEARCH).optional(),
  sort: z.enum(SORTS).optional(),
  provides: z.string().max(64).optional(),
  ids: ids.optional(),
  listings: z.enum(['true', 'false']).optional(),
  limit: z.coerce.number().int().min(1).max(MOST_CARDS).optional(),
  after: z
    .string()
    .regex(/^\d{1,9}$/, 'must be the "next" of the page before')
    .optional(),
}) satisfies z.ZodType<CatalogueQuery>;
const cataloguePage: z.ZodType<CataloguePage> = z.object({
  cards: z.array(schemas.outline<Card>('Card', { id: schemas.id, hash: schemas.hash, name: z.string() })),
  total: z.number(),
  next: z.string().nullable(),
  listings: z.array(schemas.listing),
});
const listingsReply: z.ZodType<ListingsReply> = z.object({
  listings: z.array(schemas.listing),
  unknown: z.array(z.tuple([z.string(), z.string().nullable()])),
});
const revision: z.ZodType<Revision> = z.object({ revision: z.string() });

async function tagged(c: Context, tag: string, write: () => Promise<Buffer[]>): Promise<Response> {
  c.header('ETag', `"${tag}"`);
  c.header('Cache-Control', 'no-cache');
  // A proxy that compresses may weaken the tag.
  return c.req.header('If-None-Match')?.includes(`"${tag}"`) ? c.body(null, 304) : sendJson(c, await write());
}

function withListings({ listings, ...rest }: CataloguePage | ListingsReply): Promise<Buffer[]> {
  return longJson(listings, `${JSON.stringify(rest).slice(0, -1)},"listings":`, '}');
}

export function codeRoutes({ index, fetchVersions, orders, code }: CodeSource): OpenAPIHono {
  const routes = new Routes('Plugins');
  // The hash names the source. What it compiles to changes with the server, so a cache must ask each time.
  routes.app.use('/api/code/*', etag());
  return routes
    .on(
      'GET /api/plugins',
      { summary: 'Every plugin that a variant can name', reply: z.array(schemas.listing) },
      async ({ c }) => {
        const { json, tag } = await index().wholeList();
        return tagged(c, tag, async () => json);
      },
    )
    .on(
      'GET /api/catalogue',
      { summary: 'A page of the plugins that match', query: catalogueQuery, reply: cataloguePage },
      async ({ c, query }) => {
        const order = query.sort && (await orders?.of(query.sort));
        const known = index();
        return tagged(c, known.revision + (order ? `-${order.tag}` : ''), async () => {
          const found = await known.search(query);
          const page = pageOf(order?.sort(found) ?? found, query, known.get);
          return withListings({ ...page, cards: page.cards.map((card) => order?.withFigure(card) ?? card) });
        });
      },
    )
    .on(
      'GET /api/catalogue/revision',
      { summary: 'A text that changes with the plugins', reply: revision },
      async () => ({
        revision: index().revision,
      }),
    )
    .on(
      'GET /api/listings',
      { summary: 'What it takes to stack these plugins', query: z.object({ ids: names }), reply: listingsReply },
      async ({ c, query }) => {
        const [known, asked] = [index(), idsIn(query.ids)];
        await fetchVersions?.(asked);
        const write = () => withListings(listingsFor(asked, known.get, known.idsLike));
        // The revision covers only what is on offer.
        return query.ids.includes('@') ? sendJson(c, await write()) : tagged(c, known.revision, write);
      },
    )
    .on(
      'GET /api/code/:hash',
      { summary: 'Any version of a plugin, ready to run', params: z.object({ hash: z.string() }), reply: schemas.code },
      async ({ c, params }) => {
        const json = schemas.hash.safeParse(params.hash).success ? await code(params.hash) : undefined;
        if (json === undefined)
          return c.json(
            { error: 'There is no plugin with that hash.', code: 'not-found', values: { what: 'plugin' } },
            404,
          );
        return c.body(json, 200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-cache' });
      },
    ).app;
}

/** The same routes over a catalogue alone, for a server with no database. */
export function pluginRoutes(catalogue: () => Catalogue): OpenAPIHono {
  const indexes = new WeakMap<Catalogue, PluginIndex>();
  return codeRoutes({
    index() {
      const kept = indexes.get(catalogue());
      if (kept) return kept;
      const [index, shipped] = [new PluginIndex(), prebuiltIds()];
      for (const [id, plugin] of catalogue().plugins) index.put(id, indexedOwn(plugin, shipped.has(id)));
      indexes.set(catalogue(), index);
      return index;
    },
    async code(hash) {
      const plugin = [...catalogue().plugins.values()].find((each) => each.hash === hash);
      return plugin && JSON.stringify(plugin);
    },
  });
}
