import { createHash } from 'node:crypto';
import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { etag } from 'hono/etag';
import type { Catalogue } from '../../plugins/catalogue.ts';
import { Routes } from '../endpoint.ts';
import { hostListing } from '../library.ts';
import * as schemas from '../schemas.ts';

/** Both give JSON, ready to send. */
export interface CodeSource {
  listings(): string;
  code(hash: string): Promise<string | undefined>;
}

const JSON_TYPE = { 'Content-Type': 'application/json' };

export function codeRoutes({ listings, code }: CodeSource): OpenAPIHono {
  let tagged = { json: '', tag: '' };
  const routes = new Routes('Plugins');
  // The hash names the source. What it compiles to changes with the server, so a cache must ask each time.
  routes.app.use('/api/code/*', etag());
  return routes
    .on(
      'GET /api/plugins',
      { summary: 'The plugins that a variant can name', reply: z.array(schemas.listing) },
      async ({ c }) => {
        const json = listings();
        if (json !== tagged.json) tagged = { json, tag: `"${createHash('sha256').update(json).digest('base64url')}"` };
        // Every open lobby asks again every few seconds. A proxy that compresses may weaken the tag.
        const headers = { ETag: tagged.tag, 'Cache-Control': 'no-cache' };
        if (c.req.header('If-None-Match')?.includes(tagged.tag)) return c.body(null, 304, headers);
        return c.body(json, 200, { ...JSON_TYPE, ...headers });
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
        return c.body(json, 200, { ...JSON_TYPE, 'Cache-Control': 'no-cache' });
      },
    ).app;
}

/** The same routes over a catalogue alone, for a server with no database. */
export function pluginRoutes(catalogue: () => Catalogue): OpenAPIHono {
  const plugins = () => [...catalogue().plugins.values()];
  return codeRoutes({
    listings: () => JSON.stringify(plugins().map(hostListing)),
    async code(hash) {
      const plugin = plugins().find((each) => each.hash === hash);
      return plugin && JSON.stringify(plugin);
    },
  });
}
