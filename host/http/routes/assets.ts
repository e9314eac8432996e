import { type OpenAPIHono, z } from '@hono/zod-openapi';
import type { Context } from 'hono';
import { assetsOf } from '../../plugins/assets.ts';
import type { Catalogue } from '../../plugins/catalogue.ts';
import { countParts, typeOfAsset } from '../../plugins/packed-assets.ts';
import { Routes } from '../endpoint.ts';
import { claimsAdmin, requireAdmin, visitor } from '../identity.ts';
import { spend } from '../limits.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

interface Served {
  type: string;
  size: number;
  /** Otherwise only its author and the admin are given it. */
  released: boolean;
  body: ReadableStream<Uint8Array> | Uint8Array<ArrayBuffer>;
}

function routesOver(find: (hash: string, c: Context) => Promise<Served | undefined>): OpenAPIHono {
  return new Routes('Plugins').on(
    'GET /api/assets/:hash',
    {
      summary: "A plugin's picture or sound, by the SHA-256 of its bytes",
      params: z.object({ hash: z.string() }),
      reply: ['image/png', 'image/webp', 'audio/ogg', 'audio/mpeg', 'audio/wav'],
    },
    async ({ c, params: { hash } }) => {
      const found = schemas.hash.safeParse(hash).success ? await find(hash, c) : undefined;
      if (!found) {
        const error = 'There is no picture or sound with that hash.';
        return c.json({ error, code: 'not-found', values: { what: 'asset' } }, 404);
      }
      return c.body(found.body, 200, {
        'Content-Type': found.type,
        'Content-Length': String(found.size),
        'X-Content-Type-Options': 'nosniff',
        'Cache-Control': found.released ? 'public, max-age=31536000, immutable' : 'private, no-store',
      });
    },
  ).app;
}

async function maySeeUnreleased(site: Site, c: Context, hash: string): Promise<boolean> {
  if (claimsAdmin(c)) return true;
  const player = await visitor(site, c);
  return player !== undefined && site.store.assets.isPublishedBy(hash, player.id);
}

export function assetRoutes(site: Site): OpenAPIHono {
  const { assets } = site.library;
  return routesOver(async (hash, c) => {
    if (claimsAdmin(c)) await requireAdmin(site, c);
    const head = await assets.head(hash);
    if (!head || !(head.released || (await maySeeUnreleased(site, c, hash)))) return undefined;
    // The request itself has paid for the first part.
    if (countParts(head) > 1) await spend(site, c, 'assets', countParts(head) - 1);
    return { ...head, body: assets.stream([head]) };
  });
}

/** The same route over a catalogue alone, for a server with no database. */
export function localAssetRoutes(catalogue: () => Catalogue): OpenAPIHono {
  return routesOver(async (hash) => {
    const body = assetsOf([...catalogue().plugins.values()]).get(hash) as Uint8Array<ArrayBuffer> | undefined;
    return body && { type: typeOfAsset(body), size: body.length, released: true, body };
  });
}
