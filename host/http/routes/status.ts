import { type OpenAPIHono, z } from '@hono/zod-openapi';
import { VERSION } from '../../package.ts';
import { Routes } from '../endpoint.ts';
import { featuredOn } from '../featured.ts';
import * as schemas from '../schemas.ts';
import type { Site } from '../site.ts';

export function statusRoutes(site: Site): OpenAPIHono {
  const { settings, readiness } = site;
  const { registry } = site.metrics;
  const featured = featuredOn(site);
  // So that the host reads of a mistake as the server starts.
  void featured();
  const health = z.object({
    status: z.string(),
    version: z.string(),
    down: z.array(z.string()).optional(),
    troubles: z.record(z.string(), z.string()).optional(),
  });
  const healthNow = () => {
    const { down, troubles } = readiness;
    return down.length === 0
      ? { status: 'ok', version: VERSION }
      : { status: 'unready', version: VERSION, down, troubles };
  };
  return new Routes('Status')
    .on('GET /health', { summary: 'Whether the server is up', reply: health }, async () => healthNow())
    .on('GET /ready', { summary: 'The same, but 503 while a write would fail', reply: health }, async ({ c }) => {
      const down = await readiness.check();
      if (down.length === 0) return healthNow();
      const causes = down.map((name) => `${name} is ${readiness.troubles[name]}`);
      const error = `The server cannot save now: ${causes.join(', ')}.`;
      return c.json({ ...healthNow(), error, code: 'unreachable', values: { service: down[0] } }, 503);
    })
    .on('GET /metrics', { summary: 'Figures for Prometheus', reply: 'text/plain' }, async ({ c }) =>
      c.body(await registry.metrics(), 200, { 'Content-Type': registry.contentType }),
    )
    .on('GET /api/site', { summary: 'What the host has turned on', reply: schemas.siteInfo }, async () => ({
      version: VERSION,
      name: settings.siteName,
      welcome: settings.welcome ?? null,
      featured: await featured(),
      publishing: settings.publishing,
      shop: settings.shop === 'on',
      quickPlay: settings.quickPlay.length > 0,
      ratings: settings.quickPlay.length > 0 && settings.ratings === 'on',
      daily: settings.daily?.length !== 0,
      profiles: settings.profiles === 'on',
      chat: settings.chat === 'on',
      races: settings.races === 'on',
      admin: Boolean(settings.adminToken),
    })).app;
}
