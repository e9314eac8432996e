// The web client, the plugins and the stream of saves. It keeps no data.

import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { DEV_EVENTS, DEV_WARNINGS } from '../../core/api/dev.ts';
import { localAssetRoutes } from '../http/routes/assets.ts';
import { fileRoutes, notFound } from '../http/routes/files.ts';
import { pluginRoutes } from '../http/routes/plugins.ts';
import type { Workbench } from './workbench.ts';

const RECONNECT_MS = 500;

export function createDevApp(workbench: Workbench): Hono {
  return new Hono()
    .get(`/${DEV_EVENTS}`, (c) =>
      streamSSE(c, async (stream) => {
        // Chained, so that events arrive in the order of the saves.
        let sent = Promise.resolve();
        const leave = workbench.subscribe((event) => {
          const message =
            event.type === 'warnings'
              ? { event: DEV_WARNINGS, data: JSON.stringify(event.warnings) }
              : { data: JSON.stringify(event) };
          sent = sent.then(() => stream.writeSSE({ ...message, retry: RECONNECT_MS }));
        });
        await new Promise<void>((resolve) => stream.onAbort(resolve));
        leave();
      }),
    )
    .route(
      '/',
      pluginRoutes(() => workbench.catalogue),
    )
    .route(
      '/',
      localAssetRoutes(() => workbench.catalogue),
    )
    .route('/', fileRoutes())
    .notFound((c) => notFound(c, 'There is nothing at this address under "minosmith dev".'));
}
