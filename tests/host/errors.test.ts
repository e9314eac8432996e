// Codes and values, across each boundary.
import { readdirSync, readFileSync } from 'node:fs';
import { openGame } from 'minosmith';
import { expect, onTestFinished, test, vi } from 'vitest';
import { errorFromData, errorToData, PluginFault, Refusal } from '../../core/errors.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { readReplay } from '../../core/replay/read.ts';
import { Remote } from '../../host/cli/remote.ts';
import { Pool } from '../../host/workers/pool.ts';
import { ask } from '../../web/game/api.ts';
import { minosmith } from '../support/cli.ts';
import { plugin, pluginText } from '../support/files.ts';
import { play } from '../support/game.ts';
import { testRooms } from '../support/rooms.ts';
import { quickGame, testSite } from '../support/server.ts';

async function faultIn(code: string) {
  const game = await play(`guideline+${plugin('mine', `tick(event, game) { ${code} }`)}`);
  try {
    game.tick();
  } catch (error) {
    return { error, game };
  }
  throw new Error('Nothing was thrown.');
}

test('an error comes back from JSON with its class, code, values and words', () => {
  const fault = { kind: 'error', code: 'threw', values: { name: 'Error' }, reason: 'no.', file: 'a.ts', line: 3 };
  const errors = [
    new Refusal('over-limit', { what: 'x', limit: 2 }, 'No.'),
    new PluginFault(fault),
    new Error('Ours.'),
  ];
  for (const error of errors) {
    const back = errorFromData(JSON.parse(JSON.stringify(errorToData(error))));
    expect(back.constructor).toBe(error.constructor);
    expect({ ...back, message: back.message }).toEqual({ ...error, message: error.message });
  }
  expect(errorFromData({ message: 'Only words.' })).toMatchObject({ code: 'unknown', values: {} });
});

test.each([
  ['game.setRules({ gravty: 1 })', 'unknown-name', { kind: 'rule', name: 'gravty' }],
  ['game.setRules({ width: 12 })', 'not-now', { action: 'setRules', rule: 'width' }],
  ['game.after(-1, () => {})', 'wrong-value', { value: -1, whole: true }],
  ['game.stats.luck = NaN', 'wrong-value', { field: 'stats.luck', given: 'NaN' }],
  ['for (;;) game.after(9, () => {})', 'over-limit', { what: 'timers' }],
  ["throw Object.assign(new Error('no'), { code: 'busy' })", 'threw', { name: 'Error', message: 'no' }],
  ['Date.now()', 'no-such-global', { name: 'Date' }],
  ['const f = () => f() + 1; f()', 'stack-overflow', {}],
])('%s is a fault with the code %s', async (text, code, values) => {
  const { error } = await faultIn(text);
  expect(error).toMatchObject({ code, values, fault: { code, values, line: 2 } });
});

test('a plugin that catches a refusal sees an Error with the same words', async () => {
  const { error } = await faultIn("try { game.setRules({ width: 12 }); } catch (e) { throw new Error('saw ' + e); }");
  expect(error.fault.reason).toBe('saw Error: rules.width can only change in the setup hook. Later, use game.resize.');
});

test.each(['e.code = {}', 'e.values = 7', 'e.values.self = e.values', "e.values.big = 'x'.repeat(9000)"])(
  'a refusal that is spoilt with %s keeps its words and loses its code',
  async (spoil) => {
    const { error } = await faultIn(`try { game.setRules({ width: 12 }); } catch (e) { ${spoil}; throw e; }`);
    expect(error.fault).toMatchObject({
      code: 'threw',
      reason: 'rules.width can only change in the setup hook. Later, use game.resize.',
    });
  },
);

test("a replay keeps its fault's code, and one without a code still reads", async () => {
  const { game } = await faultIn('game.setRules({ width: 12 })');
  const replay = readReplay(game.replay());
  const { code, values, ...released } = replay.claim.result.fault;
  expect({ code, values }).toEqual({ code: 'not-now', values: { action: 'setRules', rule: 'width' } });
  replay.claim.result.fault = released;
  expect(readReplay(writeReplay(replay)).claim.result.fault).toEqual({ ...released, code: 'unknown', values: {} });
});

test('the headless game refuses a stack with a code', async () => {
  const picky = plugin('picky', "setup(event, game) { game.refuse('no'); }");
  await expect(openGame(`guideline+${picky}`)).rejects.toMatchObject({
    code: 'stack-refused',
    values: { plugin: 'picky' },
  });
  await expect(openGame('guideline+sprint:lines=0')).rejects.toMatchObject({
    code: 'wrong-value',
    values: { plugin: 'sprint', option: 'lines', value: 0 },
  });
});

test('a fault comes back from a thread as a fault', async () => {
  const pool = new Pool({ purpose: 'load this', threads: 1, queue: 0 });
  onTestFinished(() => pool.close());
  const source = { entry: 'a.ts', files: { 'a.ts': pluginText('a', 'claer() {}') } };
  const error = await pool.run('load', source, 120_000).catch((error) => error);
  expect(error).toBeInstanceOf(PluginFault);
  expect(error).toMatchObject({ code: 'unknown-name', values: { kind: 'hook', name: 'claer' }, fault: { line: 2 } });
});

test('every kind of HTTP refusal has a code and values', async () => {
  const site = await testSite({}, { 'quick.ts': quickGame('quick') });
  const ada = await site.named('Ada');
  const run = await site.play(ada, 'quick');
  const cases = [
    [site.visitor().get('/api/nothing'), 404, 'not-found', { what: 'route' }],
    [site.visitor().get('/api/rooms/absent'), 404, 'not-found', { what: 'room' }],
    [site.visitor().post('/api/me', { name: 7 }), 400, 'wrong-value', { field: 'name' }],
    [site.visitor().post('/api/me', { name: 'a'.repeat(50) }), 400, 'over-limit', { what: 'name' }],
    [site.visitor().post('/api/me', { name: 'Ada' }), 409, 'duplicate', { what: 'name', name: 'Ada' }],
    [ada.post('/api/rooms', { variant: 'absent' }), 422, 'unknown-name', { kind: 'plugin', name: 'absent' }],
    [ada.post('/api/runs', { ...run, frames: run.frames + 1 }), 422, 'other-result', { frames: run.frames }],
  ];
  for (const [reply, status, code, values] of cases)
    expect(await reply).toMatchObject({ status, body: { error: expect.any(String), code, values } });
});

test.each([
  [{ error: 'Taken.', code: 'duplicate', values: { name: 'Ada' } }, 'duplicate', { name: 'Ada' }],
  [{ error: 'Taken.' }, 'unknown', {}],
])('the page and the command line read the reply %j', async (body, code, values) => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => Response.json(body, { status: 409 }));
  onTestFinished(() => fetched.mockRestore());
  const expected = { message: 'Taken.', code, values };
  await expect(ask('GET', 'api/me')).rejects.toMatchObject({ ...expected, status: 409 });
  await expect(new Remote('http://127.0.0.1/').ask('GET', 'api/me')).rejects.toMatchObject(expected);
});

test('a room says why it refused a command and why it closed a connection', async () => {
  const rooms = testRooms();
  const id = await rooms.open('guideline');
  const [host, guest] = [await rooms.join(id), await rooms.join(id)];
  guest.link.send({ type: 'start' });
  await rooms.pass(100);
  expect(guest.all('refused')).toMatchObject([{ code: 'not-allowed', values: { action: 'start' } }]);
  host.link.send({ type: 'remove', member: host.link.room.members[1].id });
  await rooms.pass(100);
  expect(guest.all('closed')).toMatchObject([{ code: 'removed', values: {}, retry: false }]);
});

test('a command that fails under --json gives a code, and leaves standard output to reports', async () => {
  const { stdout, stderr } = await minosmith(['verify', 'absent.replay', '--json']);
  const [words, data] = stderr.trim().split('\n');
  expect([stdout, words]).toEqual(['', 'There is no file at absent.replay.']);
  expect(JSON.parse(data)).toEqual({ code: 'not-found', values: { what: 'file', name: 'absent.replay' } });
  const checked = await minosmith(['check', plugin('mine', 'claer() {}'), '--json']);
  expect(JSON.parse(checked.stdout).plugins).toMatchObject([{ code: 'unknown-name', values: { name: 'claer' } }]);
});

// This goes by the names that messages usually have, so it catches a habit and proves nothing.
test("no code searches an error's words", () => {
  const words = String.raw`(?:\b(?:message|reason|problem)|\b(?:messageOf|String)\(error\))`;
  const search = new RegExp(
    String.raw`${words}\??\.(?:startsWith|endsWith|includes|indexOf|match|matchAll|search)\(|\.(?:test|exec)\([\w.?]*${words}\)`,
  );
  expect("if (/full/.test(error.message) || reason.startsWith('No'))").toMatch(search);
  // What QuickJS and the parsers say has no code until these have read it.
  const readers = /^core\/(?:syntax\/parse|sandbox\/explain)\.ts$/;
  const files = ['core', 'host', 'web']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((path) => /\.tsx?$/.test(path) && !readers.test(path));
  expect(files.filter((path) => search.test(readFileSync(path, 'utf8')))).toEqual([]);
});
