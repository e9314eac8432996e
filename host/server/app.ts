import { Hono } from 'hono';
import { DIST, VERSION } from '../package.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import { fileRoutes } from './routes/files.ts';
import { pluginRoutes } from './routes/plugins.ts';

export function createApp(catalogue: () => Catalogue): Hono {
  return new Hono()
    .get('/health', (c) => c.json({ status: 'ok', version: VERSION }))
    .route('/', pluginRoutes(catalogue))
    .route('/', fileRoutes(DIST))
    .notFound((c) => c.json({ error: 'There is nothing at this address.' }, 404));
}
