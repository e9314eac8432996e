import { IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type ServerType, serve } from '@hono/node-server';
import type { Env, Hono } from 'hono';
import { Refusal } from '../../core/errors.ts';
import { socketServer } from '../rooms/sockets.ts';

/** Some clients offer HTTP/2 as an upgrade with each request. Node would hand those to the WebSocket server, which refuses them. */
class Incoming extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    return this.offersUpgrade && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

const serverOptions = {
  IncomingMessage: Incoming,
  // Longer than the minute for which balancers keep an idle connection, or one could be closed as they send on it.
  keepAliveTimeout: 75_000,
};

/** A longer body is not worth receiving only to throw it away. */
const MOST_DISCARDED = 64 * 2 ** 20;

/** After an early refusal the rest of the body is thrown away, so that the connection can take its next request. */
function discardUnread(request: IncomingMessage, response: ServerResponse): void {
  if (Number(request.headers['content-length']) > MOST_DISCARDED) response.shouldKeepAlive = false;
  response.once('finish', () => request.removeAllListeners('data').resume());
}

export function listen(
  app: Pick<Hono<Env>, 'fetch'>,
  hostname: string,
  port: number,
): Promise<{ server: ServerType; url: string }> {
  return new Promise((resolve, reject) => {
    const websocket = { server: socketServer() };
    // Hono's own cleaning up closes a connection that it has said it would keep.
    const options = { fetch: app.fetch, hostname, port, websocket, serverOptions, autoCleanupIncoming: false };
    const server = serve(options, (address: AddressInfo) => {
      resolve({ server, url: `http://${hostname.includes(':') ? `[${hostname}]` : hostname}:${address.port}` });
    });
    server.prependListener('request', discardUnread);
    server.once('error', (error: NodeJS.ErrnoException) => {
      const taken = `Port ${port} is already in use. Stop what is using it, or choose another with --port.`;
      reject(
        new Refusal(
          'cannot-listen',
          { hostname, port, cause: error.code ?? null },
          error.code === 'EADDRINUSE' ? taken : `Cannot listen on ${hostname}:${port}: ${error.message}`,
        ),
      );
    });
  });
}
