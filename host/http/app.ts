import { OpenAPIHono } from '@hono/zod-openapi';
import { VERSION } from '../package.ts';
import { admit, answerError, observe, safeHeaders } from './guards.ts';
import { COOKIE } from './identity.ts';
import { Orders } from './library/orders.ts';
import { adminRoutes } from './routes/admin.ts';
import { assetRoutes } from './routes/assets.ts';
import { boardRoutes } from './routes/boards.ts';
import { dailyRoutes } from './routes/daily.ts';
import { fileRoutes, notFound } from './routes/files.ts';
import { modRoutes } from './routes/mods.ts';
import { ownDataRoutes } from './routes/own-data.ts';
import { pageRoutes } from './routes/pages.ts';
import { pictureRoutes } from './routes/pictures.ts';
import { playerRoutes } from './routes/players.ts';
import { codeRoutes } from './routes/plugins.ts';
import { profileRoutes } from './routes/profiles.ts';
import { progressRoutes } from './routes/progress.ts';
import { quickPlayRoutes } from './routes/quick-play.ts';
import { reportRoutes } from './routes/reports.ts';
import { roomRoutes } from './routes/rooms.ts';
import { runRoutes } from './routes/runs.ts';
import { shopRoutes } from './routes/shop.ts';
import { statusRoutes } from './routes/status.ts';
import type { Site } from './site.ts';

export function createApp(site: Site): OpenAPIHono {
  const app = new OpenAPIHono();
  app.use(observe(site), safeHeaders);
  app.use('/api/*', admit(site));
  for (const routes of [
    statusRoutes,
    playerRoutes,
    ownDataRoutes,
    profileRoutes,
    progressRoutes,
    runRoutes,
    boardRoutes,
    dailyRoutes,
    modRoutes,
    pictureRoutes,
    assetRoutes,
    shopRoutes,
    adminRoutes,
    reportRoutes,
    roomRoutes,
    quickPlayRoutes,
  ])
    app.route('/', routes(site));
  app.route(
    '/',
    codeRoutes({
      index: () => site.library.known,
      fetchVersions: (names) => site.library.fetchVersions(names),
      orders: new Orders(site.store.popularity, () => site.library.known.revision, site.now),
      code: (hash) => site.library.code(hash),
    }),
  );

  app.openAPIRegistry.registerComponent('securitySchemes', 'player', { type: 'apiKey', in: 'cookie', name: COOKIE });
  app.openAPIRegistry.registerComponent('securitySchemes', 'admin', { type: 'http', scheme: 'bearer' });
  let description: object | undefined;
  app.on('GET', ['/openapi.json', '/api/openapi.json'], (c) => {
    description ??= app.getOpenAPI31Document({ openapi: '3.1.0', info: { title: 'Minosmith', version: VERSION } });
    return c.json({ ...description, servers: [{ url: c.req.path.startsWith('/api/') ? '..' : '.' }] });
  });

  app.route('/', pageRoutes(site));
  app.route('/', fileRoutes());
  app.notFound((c) => notFound(c, 'There is nothing at this address.'));
  app.onError(answerError(site));
  return app;
}
