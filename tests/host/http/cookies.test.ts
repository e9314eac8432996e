// Sites on one machine, to all of which a browser sends the same cookies.
import { cpSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';

const [a, b] = [await testSite(), await testSite()];
afterAll(() => Promise.all([a.close(), b.close()]));

function browser(jar = new Map<string, string>()) {
  return async (site, path = '/api/me', body?: object) => {
    const Cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const visitor = site.visitor({ Cookie, Origin: 'http://localhost' });
    const reply = await (body ? visitor.post(path, body) : visitor.get(path));
    for (const line of reply.headers.getSetCookie()) jar.set(...line.split(';')[0].split('='));
    return reply.body;
  };
}

test('one browser is a player on each of two sites, through renewals and a recovery', async () => {
  const { recoveryCode } = await browser()(b, '/api/me', { name: 'Cy' });
  const ask = browser();
  await ask(a, '/api/me', { name: 'Ada' });
  await ask(b, '/api/me', { name: 'Bo' });
  for (const site of [a, b]) await ask(site, '/api/tickets', { variant: 'guideline' });
  expect([(await ask(a)).player.name, (await ask(b)).player.name]).toEqual(['Ada', 'Bo']);
  await ask(b, '/api/recover', { code: recoveryCode });
  expect([(await ask(a)).player.name, (await ask(b)).player.name]).toEqual(['Ada', 'Cy']);
});

test('a cookie of version 0.1 stays signed in, though another site is visited first', async () => {
  const [name, secret] = (await a.named('Di')).cookie.split('=');
  expect(name).toBe('minosmith');
  const ask = browser(new Map([[name, secret]]));
  await ask(b, '/api/me', { name: 'Ed' });
  expect([(await ask(a)).player.name, (await ask(b)).player.name]).toEqual(['Di', 'Ed']);
});

test('a program that holds a forgotten secret gets a new one under the plain name', async () => {
  const program = Object.assign(a.visitor(), { cookie: 'minosmith=forgotten' });
  await program.post('/api/me', { name: 'Flo' });
  expect(program.cookie).toMatch(/^minosmith=[\w-]{32}$/);
  expect((await program.get('/api/me')).body.player.name).toBe('Flo');
});

test('a site that is moved keeps its players, under a cookie name of its own', async () => {
  const before = await testSite();
  const ask = browser(new Map([['minosmith', 'of-another-site']]));
  await ask(before, '/api/me', { name: 'Gus' });
  await before.close();
  const data = folderWith();
  cpSync(before.settings.data, data, { recursive: true });
  const after = await testSite({ data });
  onTestFinished(after.close);
  expect(after.id).not.toBe(before.id);
  expect((await ask(after)).player.name).toBe('Gus');
});
