import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { VERSION } from '../../package.ts';
import { Routes } from '../endpoint.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

export function statusRoutes({ settings, readiness, metrics: { registry } }: Site): OpenAPIHono {
  const health = z.object({ status: z.string(), version: z.string(), down: z.array(z.string()).optional() });
  const healthOf = (down: string[]) =>
    down.length === 0 ? { status: 'ok', version: VERSION } : { status: 'unready', version: VERSION, down };
  return new Routes('Status')
    .on('GET /health', { summary: 'Whether the server is up', reply: health }, async () => healthOf(readiness.down))
    .on(
      'GET /ready',
      { summary: 'The same, but 503 while PostgreSQL or Redis is away', reply: health },
      async ({ c }) => {
        const down = await readiness.check();
        if (down.length === 0) return healthOf(down);
        return c.json(
          {
            ...healthOf(down),
            error: `The server cannot reach: ${down.join(', ')}.`,
            code: 'unreachable',
            values: { service: down[0] },
          },
          503,
        );
      },
    )
    .on('GET /metrics', { summary: 'Figures for Prometheus', reply: 'text/plain' }, async ({ c }) =>
      c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType }),
    )
    .on('GET /api/site', { summary: 'What the host has turned on', reply: schemas.siteInfo }, async () => ({
      version: VERSION,
      publishing: settings.publishing,
      shop: settings.shop === 'on',
      admin: Boolean(settings.adminToken),
    })).app;
}
