// `match --bot` and `match --join`: the built command, over real sockets.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { RoomLink } from '../../../core/match/link.ts';
import { dialRoom } from '../../../host/cli/dial.ts';
import { DIST } from '../../../host/package.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { startProxy } from '../../support/proxy.ts';
import { clientAt } from '../../support/server-client.ts';
import { BOT } from '../../support/tbp.ts';
import { until } from '../../support/wait.ts';

const plugins = folderWith({
  /** The first seat wins at its last piece. Now and then a lock puts a cell on the other boards. */
  'race.ts': pluginText(
    'race',
    `options: { seat: { default: 0, min: 0, max: 15 }, pieces: { default: 8, min: 1, max: 99 } },
    setup(event, game) { game.stats.heard = 0; },
    settled(event, game) {
      if (game.stats.pieces % 4 === 1) game.send(1);
      if (game.options.seat === 0 && game.stats.pieces >= game.options.pieces) game.end('won', 'raced');
    },
    receive(event, game) { game.board.set(game.stats.heard++ % 9, 0, { color: '#888' }); },`,
  ),
  /** Whoever places three pieces wins. */
  'guest.ts': pluginText('guest', `settled(event, game) { if (game.stats.pieces >= 3) game.end('won', 'raced'); },`),
  'tower.ts': pluginText(
    'tower',
    `options: { seat: { default: 0, min: 0, max: 15 } },
    ready(event, game) {
      if (game.options.seat === 0) for (let y = 0; y < 19; y++) game.board.set(4, y, { color: '#888' });
    },`,
  ),
});

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer(['--plugins', plugins, '--rate-limit', '0']);
});
afterAll(() => server.stop());

const match = (...args: string[]) => minosmith(['match', ...args, '--to', server.url]);
const failure = (message: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(message) });

/** A room whose host never touches a key. */
async function hostedRoom(settings = {}) {
  const { id } = (await clientAt(server.url).post('/api/rooms', { variant: 'guideline+guest', ...settings })).body;
  const hello = { token: randomUUID() };
  const host = new RoomLink({
    dial: dialRoom(`${server.url}/`, id),
    now: () => performance.now(),
    hello,
    onChange() {},
  });
  onTestFinished(() => host.close());
  await until(() => host.room);
  const guestIsReady = () => until(() => host.room.members.some(({ pace, ready }) => pace === null && ready));
  return { host, link: `${server.url}/?room=${id}`, guestIsReady };
}

test('an outside bot plays rounds against the built-in one, through late mail and a cut connection', async () => {
  const proxy = await startProxy(server.url, 200);
  onTestFinished(proxy.close);
  const flags = ['--bot', `${BOT} slow`, '--first-to', '2', '--json', '--to', proxy.url];
  const playing = minosmith(['match', 'guideline+race', ...flags]);
  await until(() => proxy.count('mail') > 0);
  proxy.cut();
  const { code, stdout } = await playing;
  expect([code, JSON.parse(stdout)]).toMatchObject([
    0,
    { winner: 0, rounds: 2, players: [{ name: 'Plain', stats: { pieces: 8 } }, { name: 'Bot 1' }] },
  ]);
});

test('each --bot has a seat', async () => {
  const { stdout } = await match('guideline+race:pieces=2', '--bot', BOT, '--bot', BOT, '--bot', BOT, '--json');
  expect(JSON.parse(stdout).players.map(({ name }) => name)).toEqual(['Plain 1', 'Plain 2', 'Plain 3']);
});

test('a bot whose name is taken still plays', async () => {
  const { host, link, guestIsReady } = await hostedRoom();
  host.send({ type: 'name', name: 'Plain' });
  await until(() => host.room.members[0].name === 'Plain');
  const playing = minosmith(['match', '--join', link, '--bot', BOT, '--json']);
  await guestIsReady();
  host.send({ type: 'start' });
  expect(JSON.parse((await playing).stdout).winner).toBe(1);
});

test('a bot with no move at the top of the board loses, and is no error', async () => {
  const { code, stdout, stderr } = await match('guideline+tower+custom:gravity=0', '--bot', `${BOT} []`, '--json');
  expect([code, JSON.parse(stdout).winner]).toEqual([0, 1]);
  expect(stderr).toContain('no move with the stack near the top');
});

test.each([
  [['guideline+pentominoes', '--bot', 'never-started'], /outside the Tetris Bot Protocol/],
  [['guideline', '--bot', 'no-such-bot'], /"no-such-bot" exited.*not found/s],
  [['guideline', '--bot', `${BOT} die`], /exited with code 3.*out of ideas/s],
  [['guideline', '--bot', `${BOT} hang`, '--bot-timeout', '1'], /timed out/],
  [['guideline', '--players', '2', '--bot', 'a', '--bot', 'b', '--bot', 'c'], /3 outside bots need a seat each/],
  [[], /missing required argument 'variant'/],
  [['--join', 'guideline'], /must be a room's link/],
  [['--join', '0123456789abcdef'], /no such room/],
  [['--join', '0123456789abcdef', '--first-to', '2'], /cannot be used with/],
])('match %j is a clear error', async (args, message) => {
  expect(await match(...args)).toMatchObject(failure(message));
});

test('a guest follows a change of game, stays for its matches, and leaves', async () => {
  const { host, link, guestIsReady } = await hostedRoom({ variant: 'guideline' });
  const playing = minosmith(['match', '--join', link, '--bot', BOT, '--matches', '2', '--json']);
  await guestIsReady();
  host.send({ type: 'settings', settings: { variant: 'guideline+guest' } });
  await until(() => host.room.settings.variant === 'guideline+guest');
  for (let matches = 0; matches < 2; matches++) {
    await guestIsReady();
    host.send({ type: 'start' });
    await until(() => host.room.match);
    await until(() => host.room.result);
  }
  const { code, stdout } = await playing;
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const won = { variant: 'guideline+guest', winner: 1 };
  expect([code, results]).toMatchObject([0, [won, won]]);
  expect(results[0].id).not.toBe(results[1].id);
  await until(() => host.room.members.length === 1);
});

test('the built-in bot waits out a match that is being played, and reports only its own', async () => {
  const { host, link, guestIsReady } = await hostedRoom({ variant: 'guideline' });
  host.send({ type: 'addBot', pace: 0.2 });
  host.send({ type: 'start' });
  await until(() => host.room.match);
  const playing = minosmith(['match', '--join', link, '--json']);
  await until(() => host.room.members.length === 3);
  host.send({ type: 'stop' });
  await until(() => host.room.result);
  host.send({ type: 'settings', settings: { variant: 'guideline+guest' } });
  await until(() => host.room.settings.variant === 'guideline+guest');
  await guestIsReady();
  host.send({ type: 'start' });
  const { stdout, stderr } = await playing;
  expect(stderr).toMatch(/^Joined a room[^\n]*\n$/);
  expect(JSON.parse(stdout)).toMatchObject({ variant: 'guideline+guest', problem: null, players: { length: 3 } });
});

test('a full room is refused, and keeps no spectator', async () => {
  const { host, link } = await hostedRoom({ seats: 2 });
  host.send({ type: 'addBot', pace: 1 });
  await until(() => host.room.members.length === 2);
  expect(await minosmith(['match', '--join', link])).toMatchObject(failure(/full: all 2 seats are taken/));
  await until(() => host.room.members.length === 2);
});

test.each([
  [{ type: 'leave' }, /Everyone else has left/],
  [{ type: 'remove', member: 2 }, /host has removed you/],
  [{ type: 'role', role: 'spectator', member: 2 }, /made the bot a spectator/],
  [{ type: 'settings', settings: { variant: 'guideline+big' } }, /outside the Tetris Bot Protocol/],
] as const)("a guest says why it goes after the host's %j", async (command, message) => {
  const { host, link, guestIsReady } = await hostedRoom();
  const playing = minosmith(['match', '--join', link, '--bot', BOT]);
  await guestIsReady();
  host.send(command);
  expect(await playing).toMatchObject(failure(message));
});

test('Ctrl-C gives up the seat, and ends a bot that ignores quit', async () => {
  const { host, link, guestIsReady } = await hostedRoom();
  const BOT_PID_FILE = join(folderWith(), 'pid');
  const args = [join(DIST, 'cli.js'), 'match', '--join', link, '--bot', `exec ${BOT} hang`];
  const child = spawn(process.execPath, args, { env: { ...process.env, BOT_PID_FILE }, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  await guestIsReady();
  host.send({ type: 'start' });
  await until(() => host.round);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(() => process.kill(Number(readFileSync(BOT_PID_FILE, 'utf8')), 0)).toThrow(/ESRCH/);
  await until(() => host.room.result);
  expect(host.room.result.players[1].result.reason).toBe('left');
});
