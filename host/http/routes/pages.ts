// The documents, which carry the site's name and say what their address leads to.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';
import { html } from 'hono/html';
import { readQuery } from '../../../core/query.ts';
import { DIST } from '../../package.ts';
import { compress, sendCompressed, tagOf } from '../compression.ts';
import { gameDataFor, preloadsFor } from '../head-start.ts';
import { limit } from '../limits.ts';
import { type LinkPreview, linkPreviewOf } from '../link-previews.ts';
import type { Site } from '../site.ts';
import { within } from '../within.ts';

/** A player waits for the same page, so a slow database costs the preview and not the game. */
const PATIENCE_MS = 1500;
const LONGEST = { title: 120, description: 300 };
const TITLE = /<title>(.*)<\/title>/;
const DESCRIPTION = /<meta name="description" content="(.*)">/;

/** Controls and marks that reorder text would garble the words that another program puts around it. */
function shortened(text: string, longest: number): string {
  const characters = [...text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim()];
  return characters.length > longest ? `${characters.slice(0, longest - 1).join('')}…` : characters.join('');
}

export function pageRoutes(site: Site): Hono {
  const { siteName, welcome, unfurl } = site.settings;
  const read = (name: string): string => readFileSync(join(DIST, 'web', name), 'utf8');
  const [index, studio, manifest] = ['index.html', 'studio.html', 'manifest.json'].map(read);
  const descriptionOf = (page: string): string => DESCRIPTION.exec(page)?.[1] ?? '';
  const about = welcome ?? descriptionOf(index);

  function send(c: Context, page: string, preview?: LinkPreview): Promise<Response> {
    const title = preview && shortened(preview.title, LONGEST.title);
    const description = shortened(preview?.description || about, LONGEST.description);
    const graph = { type: 'website', site_name: siteName, title: title ?? siteName, description };
    const tags = [
      html`<title>${title ? `${title} · ${siteName}` : siteName}</title>`,
      html`<meta name="application-name" content="${siteName}">`,
      html`<meta name="description" content="${description}">`,
      ...Object.entries(unfurl === 'on' ? graph : {}).map(
        ([name, text]) => html`<meta property="og:${name}" content="${text}">`,
      ),
    ];
    const text = page.replace(DESCRIPTION, '').replace(TITLE, () => tags.join('\n    '));
    c.header('Content-Type', 'text/html; charset=UTF-8');
    c.header('Cache-Control', 'no-cache');
    return sendCompressed(c, tagOf(text), (encoding) => (encoding ? compress(text, encoding) : text));
  }

  async function sendIndex(c: Context): Promise<Response> {
    const { search } = new URL(c.req.url);
    if (!search) return send(c, index);
    const [{ path }, query] = [c.req, readQuery(search)];
    const admitted = limit(site, c, 'reads');
    // The page itself tells the player what is wrong with an address.
    const attempt = <T>(work: () => Promise<T> | undefined): Promise<T | undefined> =>
      within(PATIENCE_MS, admitted.then(work)).catch(() => undefined);
    const [preview, data = ''] = await Promise.all([
      attempt(() => (unfurl === 'on' ? linkPreviewOf(site, path, query) : undefined)),
      attempt(() => gameDataFor(site, path, query)),
    ]);
    const preloads = preloadsFor(path, query).filter((link) => !index.includes(link));
    const page = index.replace('</head>', `${preloads.join('')}</head>`).replace('</body>', () => `${data}</body>`);
    return send(c, page, preview);
  }

  return new Hono()
    .on('GET', ['/', '/mod', '/admin'], sendIndex)
    .get('/studio', (c) => send(c, studio, { title: 'Studio', description: descriptionOf(studio) }))
    .get('/manifest.json', etag(), (c) =>
      c.json({ ...JSON.parse(manifest), name: siteName, short_name: siteName, description: about }, 200, {
        'Cache-Control': 'no-cache',
      }),
    );
}
