import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Collection, Design, DesignRequest } from '../../../core/api/shop.ts';
import { checkDefinition } from '../../../core/engine/shapes.ts';
import type { Json, PieceDefinition } from '../../../core/plugin-api.ts';
import { printVariant } from '../../../core/stack/variant.ts';
import { readPage } from '../../store/paging.ts';
import { fail, Routes } from '../endpoint.ts';
import { namedPlayer, visitor } from '../identity.ts';
import { name } from '../names.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

/** A game needs each piece's id to differ, and two designers may choose one name. */
function definitionsOf(designs: Design[]): PieceDefinition[] {
  const taken = new Set<string>();
  return designs.map(({ name, shape, color, edgeColor, pivot, rotatable }) => {
    let id = name;
    for (let copy = 2; taken.has(id); copy++) id = `${name} ${copy}`;
    taken.add(id);
    return { id, shape, color, edgeColor, pivot, rotatable };
  });
}

export function shopRoutes(site: Site): OpenAPIHono {
  const { shop, players } = site.store;
  const routes = new Routes('Shop');
  const guard = async () =>
    site.settings.shop === 'on' || fail(404, 'shop-off', {}, 'The shop is turned off on this server.');
  const common = { guard, security: 'player', reply: schemas.collection } as const;

  const collectionOf = async (player?: string): Promise<Collection> => {
    const pieces = player ? await shop.owned(player) : [];
    const coins = player ? ((await players.byIdOrName(player))?.coins ?? 0) : 0;
    const set = definitionsOf(pieces.filter(({ inSet }) => inSet));
    const variant = printVariant([{ name: 'workshop', options: set.length ? { pieces: set as unknown as Json } : {} }]);
    return { coins, pieces, set, variant };
  };

  routes.on(
    'GET /api/shop',
    { summary: 'The pieces for sale', guard, query: schemas.paging, reply: schemas.shopPage },
    async ({ c, query }) => {
      const player = await visitor(site, c);
      const owned = new Set(player && (await shop.owned(player.id)).map(({ id }) => id));
      const read = (count: number) => shop.page(count, query.after);
      const { found, next } = await readPage(query.limit, read, ({ key }) => key);
      return { pieces: found.map(({ piece }) => ({ ...piece, owned: owned.has(piece.id) })), next };
    },
  );

  routes.on('GET /api/me/pieces', { ...common, summary: "The player's coins, pieces and set" }, async ({ c }) =>
    collectionOf((await visitor(site, c))?.id),
  );

  routes.on(
    'POST /api/shop/:id/buy',
    { ...common, summary: 'Buy a piece', params: schemas.byId },
    async ({ c, params }) => {
      const { id } = await namedPlayer(site, c);
      if (!(await shop.buy(id, params.id, site.now())))
        fail(404, 'not-found', { what: 'piece' }, 'That piece is not for sale.');
      return collectionOf(id);
    },
  );

  routes.on(
    'POST /api/me/pieces',
    {
      ...common,
      summary: 'Design a piece, which is free',
      body: schemas.design.extend({ name, forSale: z.boolean().default(true) }) satisfies z.ZodType<DesignRequest>,
    },
    async ({ c, body: { forSale, ...design } }) => {
      const { id } = await namedPlayer(site, c);
      checkDefinition(definitionsOf([design])[0], 'the design');
      await shop.design(id, design, forSale, site.now());
      return collectionOf(id);
    },
  );

  routes.on(
    'PUT /api/me/pieces/:id',
    {
      ...common,
      summary: 'Put a piece in the set, or take it out',
      params: schemas.byId,
      body: z.object({ inSet: z.boolean() }),
    },
    async ({ c, params, body }) => {
      const { id } = await namedPlayer(site, c);
      if (!(await shop.setInSet(id, params.id, body.inSet)))
        fail(404, 'not-found', { what: 'piece' }, 'You do not own that piece.');
      return collectionOf(id);
    },
  );

  routes.on(
    'DELETE /api/me/pieces/:id',
    { ...common, summary: 'Discard a piece, with no refund', params: schemas.byId },
    async ({ c, params }) => {
      const { id } = await namedPlayer(site, c);
      await shop.discard(id, params.id);
      return collectionOf(id);
    },
  );

  return routes.app;
}
