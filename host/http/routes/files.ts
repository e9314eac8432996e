import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Hono } from 'hono';
import { etag } from 'hono/etag';
import { getMimeType } from 'hono/utils/mime';

/** The built client, read once. A page's name needs no ".html", and nothing else falls back to a page. */
export function fileRoutes(dist: string): Hono {
  const web = join(dist, 'web');
  const paths = new Map([['/sandbox.wasm', join(dist, 'sandbox.wasm')]]);
  for (const name of readdirSync(web, { recursive: true, encoding: 'utf8' })) {
    const url = `/${name.replaceAll(sep, '/')}`.replace(/(index)?\.html$/, '');
    if (statSync(join(web, name)).isFile()) paths.set(url, join(web, name));
  }
  for (const screen of ['/mod', '/admin']) paths.set(screen, join(web, 'index.html'));
  const files = new Map([...paths].map(([url, path]) => [url, { type: getMimeType(path), plain: readFileSync(path) }]));
  const zipped = new Map<string, Promise<Buffer<ArrayBuffer>>>();

  return new Hono().get('*', etag(), async (c) => {
    const { path } = c.req;
    const file = files.get(path);
    if (!file) return c.notFound();
    c.header('Content-Type', file.type ?? 'application/octet-stream');
    c.header('Cache-Control', path.startsWith('/chunks/') ? 'public, max-age=31536000, immutable' : 'no-cache');
    c.header('Vary', 'Accept-Encoding');
    if (!c.req.header('Accept-Encoding')?.includes('gzip')) return c.body(file.plain);
    const body = zipped.get(path) ?? promisify(gzip)(file.plain);
    zipped.set(path, body);
    c.header('Content-Encoding', 'gzip');
    return c.body(await body);
  });
}
