import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { builtClient } from '../../../host/http/routes/files.ts';
import { pluginText } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';

const MARKUP = "</script><!-- $& $' <b>";
const site = await testSite(
  {},
  {
    'markup.ts': pluginText('markup', `description: ${JSON.stringify(MARKUP)}`),
    'bulky.ts': pluginText('bulky', `ready(_, game) { game.show('Size', '${'x'.repeat(70_000)}'.length); }`),
  },
);
afterAll(() => site.close());
const client = site.visitor();
const { addresses } = builtClient();

async function gameIn(path: string) {
  const json = /<script type="application\/json" id="game">(.*?)<\/script>/s.exec(
    String((await client.get(path)).body),
  );
  return json && JSON.parse(json[1]);
}

test('a file is kept for ever at its hashed address, and is still at its plain one', async () => {
  for (const name of ['main.js', 'main.css', 'sandbox.wasm']) {
    const [hashed, plain] = [await client.get(`/${addresses[name]}`), await client.get(`/${name}`)];
    expect(hashed.headers.get('Cache-Control')).toContain('immutable');
    expect(plain.headers.get('Cache-Control')).toBe('no-cache');
    expect(hashed.body.equals(plain.body)).toBe(true);
    expect((await client.get(`/${name}`, { 'If-None-Match': plain.headers.get('ETag') })).status).toBe(304);
  }
  expect((await client.get('/game.worker.js')).status).toBe(404);
  const gone = await client.get('/main-0000000000.js');
  expect([gone.status, gone.headers.get('Cache-Control')]).toEqual([404, 'no-store']);
});

test.for(['/sandbox.wasm', '/studio.css', '/?v=guideline'])('%s comes in the best encoding on offer', async (path) => {
  const plain = (await client.get(path)).body;
  for (const [offer, encoding, unpack] of [
    ['gzip, deflate, br', 'br', brotliDecompressSync],
    ['gzip, br;q=0', 'gzip', gunzipSync],
    ['identity', null, (body) => body],
  ]) {
    const { headers, body } = await client.get(path, { 'Accept-Encoding': offer });
    expect([headers.get('Content-Encoding'), headers.get('Vary')]).toEqual([encoding, 'Accept-Encoding']);
    expect(unpack(body).equals(plain)).toBe(true);
  }
});

test("a game's document names the sandbox and carries its plugins, whose text stays text", async () => {
  expect(String((await client.get('/?v=guideline')).body)).toContain(`href="${addresses['sandbox.wasm']}"`);
  expect(String((await client.get('/')).body)).not.toContain('rel="preload"');
  const { listings, plugins } = await gameIn('/?v=guideline+markup');
  const { entries } = await client.stack('guideline+markup');
  expect(plugins).toEqual(entries.map(({ plugin }) => plugin));
  expect(listings.find(({ id }) => id === 'markup').description).toBe(MARKUP);
});

test('a document leaves out a plugin that is too large, and a variant that cannot be played', async () => {
  const ids = (await gameIn('/?v=guideline+bulky')).plugins.map(({ manifest }) => manifest.id);
  expect([ids.includes('guideline'), ids.includes('bulky')]).toEqual([true, false]);
  expect((await client.get('/?v=nothing')).status).toBe(200);
  expect(await gameIn('/?v=nothing')).toBe(null);
});

test('a wrong address gives a browser a page that leads home, and a program JSON', async () => {
  const browser = { Accept: 'text/html,*/*' };
  const { status, body } = await client.get('/no/such/page', browser);
  expect(status).toBe(404);
  expect(String(body)).toContain('href="../../">Choose a game');
  expect((await client.get('/no/such/page')).body.code).toBe('not-found');
  expect((await client.get('/api/nothing', browser)).body.code).toBe('not-found');
});
