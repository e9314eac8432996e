import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';

const site = await testSite({}, { 'quick.ts': quickGame('quick') });
afterAll(() => site.close());

test('the first name makes an identity, and its recovery code moves it to another device', async () => {
  const [laptop, phone] = [site.visitor(), site.visitor()];
  expect((await laptop.get('/api/me')).body).toEqual({ player: null });
  const { player, recoveryCode } = (await laptop.post('/api/me', { name: '  Ada  L ' })).body;
  expect(player.name).toBe('Ada L');
  expect((await laptop.post('/api/me', { name: 'Ada' })).body.recoveryCode).toBeNull();

  const { score } = (await site.send(phone, 'quick', dropAt(4))).body;
  const unsent = await site.play(phone, 'quick', dropAt(2));
  expect(await phone.post('/api/recover', { code: 'AAAAA-AAAAA' })).toMatchObject(refusal(404, 'recovery code'));
  await phone.post('/api/recover', { code: recoveryCode.toLowerCase().replaceAll('-', ' ') });
  for (const device of [laptop, phone]) expect((await device.get('/api/me')).body.player.id).toBe(player.id);
  expect((await laptop.get('/api/me/bests')).body.bests[0].score.id).toBe(score.id);
  expect((await phone.post('/api/runs', unsent)).body.score.player.name).toBe('Ada');

  const fresh = (await laptop.post('/api/me/recovery-code')).body.recoveryCode;
  expect((await site.visitor().post('/api/recover', { code: recoveryCode })).status).toBe(404);
  expect((await site.visitor().post('/api/recover', { code: fresh })).status).toBe(200);
});

test('no secret is stored as it was given', async () => {
  const client = site.visitor();
  const { recoveryCode } = (await client.post('/api/me', { name: 'Findable' })).body;
  const { data } = site.settings;
  const stored = readdirSync(data).map((name) => readFileSync(join(data, name), 'latin1'));
  const holds = (text) => stored.some((file) => file.includes(text));
  const secrets = [client.cookie.split('=')[1], recoveryCode, recoveryCode.replaceAll('-', '')];
  expect(['Findable', ...secrets].map(holds)).toEqual([true, false, false, false]);
});

test('the cookie is hidden from scripts, follows any sub-path, and is secure over HTTPS', async () => {
  const cookieFor = async (headers) =>
    (await site.visitor(headers).post('/api/tickets', { variant: 'quick' })).headers.get('Set-Cookie');
  expect(await cookieFor({})).toMatch(
    /^minosmith(=[\w-]{32}; Max-Age=\d+; HttpOnly; SameSite=Lax), minosmith-\w{8}\1$/,
  );
  expect(await cookieFor({ Origin: 'https://localhost' })).toContain('Secure');
});

test.each(['블록장인', 'لاعب ماهر', 'می\u200cخواهم', '👨‍👩‍👧‍👦🏳️‍🌈', '<b>bold</b>', "Robert'); --", 'क्षत्रिय'])(
  'the name %s comes back as the same text',
  async (name) => {
    const { body } = await site.send(await site.named(name), 'quick', dropAt(2));
    expect(body.score.player.name).toBe(name);
  },
);

test.each([
  [`Z${'\u0301'.repeat(200)}`, 'marks'],
  ['x'.repeat(21), '20'],
  ['', 'seen'],
  ['\u3164', 'seen'],
  ['a\u202eb', 'invisible'],
  ['a\u0000', 'control'],
  ['\ud800', 'control'],
  [7, 'name'],
])('bad name %# is refused', async (name, words) => {
  expect(await site.visitor().post('/api/me', { name })).toMatchObject(refusal(400, words));
});

test('a name is taken whatever its case or width', async () => {
  await site.named('Grace');
  for (const name of ['GRACE', 'Ｇｒａｃｅ', 'Gra\u200dce'])
    expect(await site.visitor().post('/api/me', { name })).toMatchObject(refusal(409, 'taken'));
  expect((await (await site.named('Hopper')).get('/api/me')).body.player.name).toBe('Hopper');
});
