import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { type Context, Hono } from 'hono';
import { html } from 'hono/html';
import { getMimeType } from 'hono/utils/mime';
import { DIST } from '../../package.ts';
import { compress, type Encoding, sendCompressed, tagOf } from '../compression.ts';

/** What the build says of the client's files. */
interface Client {
  /** By a file's plain name, the address that holds its hash. */
  addresses: Record<string, string>;
  /** The addresses of the game worker and its imports. */
  worker: string[];
}

interface File extends Partial<Record<Encoding, Promise<Buffer<ArrayBuffer>>>> {
  type: string;
  plain: Buffer<ArrayBuffer>;
  tag?: string;
}

const FOR_EVER = 'public, max-age=31536000, immutable';

let client: Client | undefined;

export function builtClient(): Client {
  client ??= JSON.parse(readFileSync(join(DIST, 'client.json'), 'utf8')) as Client;
  return client;
}

/** The build compresses what a first game needs. The rest is compressed when it is first asked for. */
function read(path: string): File {
  const br = existsSync(`${path}.br`) ? Promise.resolve(readFileSync(`${path}.br`)) : undefined;
  return { type: getMimeType(path) ?? 'application/octet-stream', plain: readFileSync(path), br };
}

/** The built client, read once. A page's name needs no ".html", and nothing else falls back to a page. */
export function fileRoutes(): Hono {
  const web = join(DIST, 'web');
  const files = new Map([['sandbox.wasm', read(join(DIST, 'sandbox.wasm'))]]);
  for (const name of readdirSync(web, { recursive: true, encoding: 'utf8' }))
    if (!name.endsWith('.br') && statSync(join(web, name)).isFile())
      files.set(name.replaceAll(sep, '/').replace(/(index)?\.html$/, ''), read(join(web, name)));
  for (const screen of ['mod', 'admin']) files.set(screen, read(join(web, 'index.html')));
  const hashed = new Map(Object.entries(builtClient().addresses).map(([name, address]) => [address, name]));

  return new Hono().get('*', (c) => {
    const address = c.req.path.slice(1);
    const file = files.get(hashed.get(address) ?? address);
    // A tab from before an upgrade would give this worker its old sandbox. Without one, it tells its player to reload.
    if (!file || address === 'game.worker.js') return c.notFound();
    c.header('Content-Type', file.type);
    c.header('Cache-Control', hashed.has(address) || address.startsWith('chunks/') ? FOR_EVER : 'no-cache');
    file.tag ??= tagOf(file.plain);
    return sendCompressed(c, file.tag, (encoding) => {
      if (!encoding) return file.plain;
      file[encoding] ??= compress(file.plain, encoding);
      return file[encoding];
    });
  });
}

/** A page for a person who has followed a wrong link, and JSON for a program. */
export function notFound(c: Context, error: string): Response | Promise<Response> {
  const { pathname } = new URL(c.req.url);
  if (pathname.startsWith('/api/') || !c.req.header('Accept')?.includes('text/html'))
    return c.json({ error, code: 'not-found', values: { what: 'route' } }, 404);
  // The site may sit under a proxy's sub-path.
  const root = '../'.repeat(pathname.split('/').length - 2) || './';
  const page = html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Page not found</title>
    <link rel="icon" href="${root}icon.svg">
    <link rel="stylesheet" href="${root}${builtClient().addresses['main.css']}">
  </head>
  <body>
    <main class="problem-page">
      <h1>Page not found</h1>
      <p>${error}</p>
      <div class="row"><a class="button primary" href="${root}">Choose a game</a></div>
    </main>
  </body>
</html>`;
  return c.html(page, 404);
}
