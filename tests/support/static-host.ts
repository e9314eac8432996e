import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { onTestFinished } from 'vitest';

/** A web host that knows nothing of Minosmith, and lets browsers cache for a day. It stops when the test ends. */
export async function staticHost(folder: string, { tidiesAddresses = false } = {}) {
  const state = { hangs: false };
  const server = createServer((request, response) => {
    if (state.hangs) return;
    const { pathname } = new URL(request.url, 'http://host');
    if (tidiesAddresses && pathname.endsWith('/index.html')) return response.writeHead(308, { Location: './' }).end();
    try {
      const path = join(folder, decodeURIComponent(pathname).replace(/\/$/, '/index.html'));
      const body = readFileSync(path);
      response.writeHead(200, { 'Content-Type': getMimeType(path), 'Cache-Control': 'max-age=86400' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, state, stop };
}
