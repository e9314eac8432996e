import { afterAll, beforeEach, expect, test } from 'vitest';
import { ADMIN_TOKEN, dropAt, quickGame, refusal, testSite } from '../../support/server.ts';

const site = await testSite({ queue: 1 }, { 'quick.ts': quickGame('quick') });
afterAll(() => site.close());
beforeEach(() => {
  Object.assign(site.settings, { rateLimit: 0, trustProxy: 0, adminToken: ADMIN_TOKEN });
  site.clock.now += 60_000;
});
const client = site.visitor();
const ticket = (headers) => client.post('/api/tickets', { variant: 'quick' }, headers);

async function operations(prefix: string) {
  const { paths } = (await client.get('/openapi.json')).body;
  return Object.keys(paths)
    .filter((path) => path.startsWith(prefix))
    .flatMap((path) => Object.keys(paths[path]).map((method) => [method.toUpperCase(), path]));
}

test('a write from another site is refused', async () => {
  for (const [headers, status] of [
    [{ Origin: 'http://localhost' }, 200],
    [{ Origin: 'https://public.example', 'Sec-Fetch-Site': 'same-origin' }, 200],
    [{ Origin: 'http://other.example' }, 403],
    [{ Origin: 'http://localhost:81' }, 403],
    [{ Origin: 'null' }, 403],
    [{ 'Sec-Fetch-Site': 'same-site' }, 403],
    [{ Origin: 'http://other.example', 'X-Forwarded-Host': 'other.example' }, 403],
  ]) {
    expect([headers, (await ticket(headers)).status]).toEqual([headers, status]);
  }
});

test('every reply carries the policy, and only the studio may write styles', async () => {
  const policy = async (path) => (await client.get(path)).headers.get('Content-Security-Policy');
  for (const path of ['/', '/sandbox.wasm', '/api/plugins', '/api/mods/none', '/missing.wasm']) {
    expect(await policy(path)).toContain("default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self';");
  }
  expect(await policy('/studio')).toContain("style-src 'self' 'unsafe-inline'");
  expect((await client.get('/missing.wasm')).status).toBe(404);
});

test('a page that the browser already has is a 304', async () => {
  const { headers } = await client.get('/');
  expect(headers.get('Cache-Control')).toBe('no-cache');
  expect((await client.get('/', { 'If-None-Match': headers.get('ETag') })).status).toBe(304);
});

test('a body that is too large or is not JSON is refused', async () => {
  expect(await client.post('/api/me', { name: 'x'.repeat(70_000) })).toMatchObject(refusal(413, '64 KB'));
  expect(await client.post('/api/runs', { log: 'A'.repeat(3 << 20) })).toMatchObject(refusal(413, '2 MB'));
  expect(await client.post('/api/me', '{"name":')).toMatchObject(refusal(400, 'not JSON'));
});

test('no route fails on nonsense', async () => {
  const player = await site.named('Monkey');
  const headers = { Authorization: `Bearer ${ADMIN_TOKEN}` };
  for (const [method, path] of await operations('/')) {
    for (const [param, body] of [
      ['x', 'null'],
      ['%00', '[]'],
      ['%E0', '{"source":{"entry":"__proto__","files":{}},"variant":"","name":{},"code":"","hash":1}'],
      ['constructor', '{}'],
    ]) {
      const url = `${path.replace(/{\w+}/, param)}?after=${param}&variant=${param}`;
      const { status } = await player.ask(method, url, method === 'GET' ? undefined : body, headers);
      expect(status, `${method} ${url}`).toBeLessThan(500);
    }
  }
});

test('a rate limit answers 429, says how long, and then lifts', async () => {
  site.settings.rateLimit = 0.01;
  for (const _ of [1, 2, 3]) expect((await ticket({})).status).toBe(200);
  site.clock.now += 20_000;
  const refused = await ticket({});
  expect(refused).toMatchObject(refusal(429, '3 writes a minute'));
  expect(refused.headers.get('Retry-After')).toBe('40');
  site.clock.now += 40_000;
  expect((await ticket({})).status).toBe(200);
});

test('forwarded addresses count only when the proxy is trusted, and only the one that it added', async () => {
  site.settings.rateLimit = 0.001;
  const statuses = async (...addresses) => {
    const found = [];
    for (const address of addresses) found.push((await ticket({ 'X-Forwarded-For': address })).status);
    return found;
  };
  expect(await statuses('192.0.2.1', '192.0.2.2')).toEqual([200, 429]);
  site.settings.trustProxy = 1;
  expect(await statuses('192.0.2.1', '192.0.2.2', '192.0.2.9, 192.0.2.2')).toEqual([200, 200, 429]);
  expect(await statuses('2001:db8::1', '2001:db8:0:0:5::2', '2001:db8:0:1::1')).toEqual([200, 429, 200]);
  expect(await statuses('192.0.2.1:5000', '[2001:db8::1]:5000', '192.0.2.3:5000')).toEqual([429, 429, 200]);
});

test('a full verification queue answers 503, and the run can be sent again', async () => {
  const runs = [];
  for (const frame of [1, 2, 3, 4]) runs.push(await site.play(client, 'quick', dropAt(frame)));
  const replies = await Promise.all(runs.map((run) => client.post('/api/runs', run)));
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 503, 503]);
  expect(replies[3].headers.get('Retry-After')).toBe('5');
  expect((await client.post('/api/runs', runs[3])).body.rank).toBe(1);
  expect(String((await client.get('/metrics')).body)).toMatch(
    /minosmith_request_seconds_count{method="POST",route="\/api\/runs",status="503"} 2\n.*minosmith_runs_total 3/s,
  );
});

test('every admin route needs the token, which has no default', async () => {
  const routes = await operations('/api/admin');
  expect(routes.length).toBeGreaterThan(8);
  const statuses = async (Authorization) => {
    const asked = routes.map(([method, path]) => client.ask(method, path, undefined, { Authorization }));
    return [...new Set((await Promise.all(asked)).map(({ status }) => status))];
  };
  expect(await statuses('Bearer wrong')).toEqual([401]);
  expect(await statuses('')).toEqual([401]);
  for (const unset of [undefined, '']) {
    site.settings.adminToken = unset;
    expect(await statuses(`Bearer ${unset}`)).toEqual([403]);
  }
});

test('guessing the token is stopped, right guess and all', async () => {
  site.settings.rateLimit = 0.1;
  for (const _ of [1, 2, 3, 4]) expect((await site.admin.get('/api/admin/mods')).status).toBe(200);
  for (const _ of [1, 2, 3]) await client.get('/api/admin/mods', { Authorization: 'Bearer wrong' });
  expect((await site.admin.get('/api/admin/mods')).status).toBe(429);
});

test("the OpenAPI description comes from the routes' schemas", async () => {
  const { openapi, paths } = (await client.get('/openapi.json')).body;
  const { requestBody, responses } = paths['/api/runs'].post;
  expect(openapi).toBe('3.1.0');
  expect(requestBody.content['application/json'].schema.required).toEqual([
    'ticket',
    'hash',
    'handling',
    'frames',
    'log',
  ]);
  expect(responses[200].content['application/json'].schema.properties.top.type).toBe('array');
});
