import { Hono } from 'hono';
import { listingOf } from '../../../core/stack/listing.ts';
import type { Catalogue } from '../../plugins/catalogue.ts';

export function pluginRoutes(catalogue: () => Catalogue): Hono {
  return new Hono()
    .get('/api/plugins', (c) => c.json([...catalogue().plugins.values()].map(listingOf)))
    .get('/api/code/:hash', (c) => {
      const plugin = [...catalogue().plugins.values()].find(({ hash }) => hash === c.req.param('hash'));
      return plugin ? c.json(plugin) : c.json({ error: 'There is no plugin with that hash.' }, 404);
    });
}
