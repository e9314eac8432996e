import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { VERSION } from '../../package.ts';
import { Routes } from '../endpoint.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

export function statusRoutes({ settings, metrics: { registry } }: Site): OpenAPIHono {
  const health = z.object({ status: z.string(), version: z.string() });
  return new Routes('Status')
    .on('GET /health', { summary: 'Whether the server is up', reply: health }, async () => ({
      status: 'ok',
      version: VERSION,
    }))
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
