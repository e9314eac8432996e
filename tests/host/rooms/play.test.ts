// Matches, on good and bad connections.

import { expect, test } from 'vitest';
import { fromBase64 } from '../../../core/base64.ts';
import { outcomeOf } from '../../../core/replay/replay.ts';
import { readLog } from '../../../core/timeline/log.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { sandbox } from '../../../host/package.ts';
import { pluginText } from '../../support/files.ts';
import { testRooms } from '../../support/rooms.ts';

const SEAT = 'options: { seat: { default: 0, min: 0, max: 15 } },';
const FILES = {
  /** Sends a numbered message three times a second, and counts those that come in order. Seat 0 loses at 20 s. */
  'counter.ts': pluginText(
    'counter',
    `${SEAT}
    setup(event, game) { game.stats.heard = 0; game.stats.wrong = 0; },
    tick(event, game) {
      if (game.frame % 20 === 0 && game.frame <= 900) game.send(game.frame / 20);
      if (game.frame === 1200 && game.options.seat === 0) game.end('lost', 'time');
    },
    receive({ message }, game) { if (message !== ++game.stats.heard) game.stats.wrong++; },`,
  ),
  /** Makes the first lock of every board a quad, as far as `versus` can tell. */
  'ready-quad.ts': pluginText(
    'ready-quad',
    `ready(event, game) {
      for (let y = 0; y < 4; y++) for (let x = 0; x < 10; x++) game.board.set(x, y, { color: '#888' });
    },`,
  ),
  'broken.ts': pluginText('broken', 'tick(event, game) { if (game.frame === 30) null.x; },'),
  'runaway.ts': pluginText('runaway', 'tick(event, game) { while (game.frame === 30); },'),
  'chatter.ts': pluginText(
    'chatter',
    "ready(event, game) { game.send(0); }, receive(event, game) { game.send(0); game.send(0, 'all'); },",
  ),
  'picky.ts': pluginText('picky', "ready(event, game) { game.refuse('Not today.'); },"),
};

const entriesOf = (board) => [...readLog(fromBase64(board.log))];

function drop({ link }, frame: number) {
  const inputs = [
    [frame * 16, 'hardDrop', 1],
    [frame * 16, 'hardDrop', 0],
  ];
  link.send({ type: 'play', round: link.round.round, frame, inputs });
}

test.each([0, 300])('with %i ms of delay, the players, a late spectator and the replays agree', async (delay) => {
  const { open, join, joinBot, begin, pass, result, world, stackOf } = testRooms();
  const id = await open('guideline+versus:strength=400');
  const players = [await joinBot(id, 1, { delay }), await joinBot(id, 5, { delay })];
  await begin(...players);
  await pass(2000);
  const spectator = await join(id, { role: 'spectator' });
  const { winner, players: recorded } = await result(players[0]);
  await pass(1000);

  expect(recorded[winner].result).toEqual({ outcome: 'won', reason: 'lastStanding' });
  expect(recorded[1 - winner].result.outcome).toBe('lost');
  const [{ rounds, stacks }] = world.stored;
  for (const [seat, board] of rounds[0].boards.entries()) {
    const { bot, link, all } = players[seat];
    expect(outcomeOf(bot.prediction.session)).toEqual(board.claim);
    expect(link.room.result).toEqual(spectator.link.room.result);
    expect(link.boards).toEqual(spectator.link.boards);
    expect(link.boards[seat].rows).toHaveLength(board.claim.picture.length);
    // The first and the last: an honest player needs no other.
    expect(all('sync')).toHaveLength(2);
    expect(bot.prediction.corrections).toBeLessThanOrEqual(2);
    const replay = new Timeline(sandbox(), stackOf(stacks[seat]), { seed: rounds[0].seed, log: fromBase64(board.log) });
    replay.runTo(board.frames);
    expect(outcomeOf(replay.session)).toEqual(board.claim);
  }
  expect(entriesOf(rounds[0].boards[1 - winner]).some(({ kind }) => kind === 'message')).toBe(true);
});

test.each([0, 300])('equal attacks at the same moment cancel, at %i ms', async (delay) => {
  const { open, join, begin, pass } = testRooms(FILES);
  const id = await open('guideline+versus+ready-quad');
  const players = [await join(id), await join(id, { delay })];
  await begin(...players);
  await pass(500);
  for (const player of players) drop(player, 30);
  await pass(3000);
  for (const [seat, { all, link }] of players.entries()) {
    expect(all('mail')[0].mail[0].message.lines).toBeGreaterThanOrEqual(4);
    expect(new Map(link.boards[seat].fields).get('Garbage').value).toBe(0);
  }
});

test("a silent player's board keeps falling, and the match ends", async () => {
  const { open, join, joinBot, begin, result } = testRooms();
  const id = await open('guideline');
  const players = [await join(id), await joinBot(id, 0.5)];
  await begin(...players);
  const { winner, players: recorded } = await result(players[0]);
  expect(winner).toBe(1);
  expect(recorded[0].stats.pieces).toBeGreaterThan(8);
});

test('inputs from the past take effect now, those from the future wait, and the far future is turned away', async () => {
  const { open, join, begin, pass, result, world } = testRooms();
  const id = await open('guideline');
  const [slow, fast] = [await join(id), await join(id)];
  await begin(slow, fast);
  await pass(5000);
  drop(slow, 10);
  drop(fast, 480);
  await pass(2000);
  expect(slow.all('sync').at(-1)).toMatchObject({ taken: 2, final: null });
  expect(fast.link.boards.map(({ rows }) => rows.length > 0)).toEqual([true, false]);
  await pass(2000);
  drop(fast, 5000);
  await pass(2000);
  expect(fast.all('closed')).toMatchObject([{ retry: true }]);
  slow.link.send({ type: 'stop' });
  expect((await result(slow)).problem).toBe('The host stopped the match.');
  const [late, early] = world.stored[0].rounds[0].boards.map((board) => entriesOf(board).map(({ time }) => time / 16));
  expect(late[0]).toBeGreaterThanOrEqual(239);
  expect(early).toEqual([480, 480]);
});

test('a client whose board differs is brought back in line', async () => {
  const { open, joinBot, begin, pass } = testRooms();
  const id = await open('guideline');
  const [cheat, honest] = [await joinBot(id, 2), await joinBot(id, 2)];
  await begin(cheat, honest);
  await pass(2000);
  cheat.bot.prediction.session.state.addToStat(0, 1_000_000);
  await pass(2000);
  expect([cheat, honest].map(({ bot }) => bot.prediction.corrections)).toEqual([1, 0]);
  expect(cheat.bot.prediction.session.game.stats.score).toBeLessThan(10_000);
});

test.each(['cut', 'strand', 'stall'])(
  'after a %s there is one seat, and no message is lost or doubled',
  async (how) => {
    const { open, joinBot, begin, pass, result, world } = testRooms(FILES);
    const id = await open('guideline+counter');
    const [steady, shaky] = [await joinBot(id, 1), await joinBot(id, 1, { delay: 150 })];
    await begin(steady, shaky);
    for (let times = 0; times < 2; times++) {
      await pass(3000);
      if (how === 'stall') shaky.net.delay = 2000;
      else shaky.net[how]();
      await pass(1000);
      shaky.net.delay = 150;
    }
    await pass(9000);
    expect(shaky.bot.prediction.corrections + shaky.all('welcome').length).toBeGreaterThan(2);
    expect(shaky.bot.prediction.session.game.stats).toMatchObject({ heard: 45, wrong: 0 });
    const { players } = await result(shaky);
    expect(players.map(({ stats }) => [stats.heard, stats.wrong])).toEqual([
      [45, 0],
      [45, 0],
    ]);
    expect(steady.link.room.members).toHaveLength(2);
    expect(outcomeOf(shaky.bot.prediction.session)).toEqual(world.stored[0].rounds[0].boards[1].claim);
  },
);

test.each([
  [25, { connected: true }],
  [35, undefined],
])('a player who is away for %i seconds', async (seconds, member) => {
  const { open, join, begin, pass } = testRooms();
  const id = await open('guideline');
  const [stays, goes] = [await join(id), await join(id)];
  await begin(stays, goes);
  goes.net.down = true;
  goes.net.cut();
  await pass(seconds * 1000);
  goes.net.down = false;
  await pass(1000);
  const { members, result } = stays.link.room;
  if (member) expect([members[1], result, goes.link.round.you.seat]).toMatchObject([member, null, 1]);
  else expect([members.length, result.winner, result.players[1].result.reason]).toEqual([1, 0, 'left']);
});

test('teams split by seat, never attack their own, and win together over several rounds', async () => {
  const { open, join, result, world } = testRooms();
  const host = await join(await open('guideline+teams+versus:strength=400', { firstTo: 2 }), { role: 'spectator' });
  for (const pace of [0.5, 6, 0.5, 0.5]) host.link.send({ type: 'addBot', pace });
  host.link.send({ type: 'start' });
  const { winner, winners, players, rounds } = await result(host);
  expect([winner, winners, rounds, players.map(({ wins }) => wins)]).toEqual([1, [1, 3], 2, [0, 2, 0, 2]]);
  const [first, second] = world.stored[0].rounds;
  expect(first.seed).not.toBe(second.seed);
  const routes = first.boards.flatMap((board, seat) =>
    entriesOf(board).flatMap(({ kind, sender }) => (kind === 'message' ? `team ${sender % 2} to ${seat % 2}` : [])),
  );
  expect(routes).toContain('team 1 to 0');
  expect(routes.filter((route) => route !== 'team 1 to 0' && route !== 'team 0 to 1')).toEqual([]);
});

test.each([
  ['broken', /broken\.ts:2 in plugin "broken", hook "tick", frame 30/],
  ['runaway', /in plugin "runaway", hook "tick"/],
  ['chatter', /"chatter" sent messages faster than the limit/],
  ['picky', /Not today/],
  ['teams:team=1', /same team/],
])('%s ends its own match with an explanation, and another plays on', async (name, problem) => {
  const { open, join, begin, result, world } = testRooms(FILES);
  const [good, bad] = [await open('guideline+counter'), await open(`guideline+${name}`)];
  const [a, b, c, d] = [await join(good), await join(good), await join(bad), await join(bad)];
  await begin(a, b);
  for (const { link } of [c, d]) link.send({ type: 'ready', ready: true });
  expect(await result(c)).toMatchObject({ winner: null, problem: expect.stringMatching(problem) });
  expect(await result(a)).toMatchObject({ winner: 1, problem: null });
  expect(world.errors).toEqual([]);
});

test('a round that falls ever further behind is ended', async () => {
  const { open, join, begin, result } = testRooms({}, 20);
  const id = await open('guideline');
  const players = [await join(id), await join(id)];
  await begin(...players);
  expect((await result(players[0])).problem).toMatch(/could not keep up/);
});

test("a thread that hangs ends the match that it was running, and a bystander's round is played again", async () => {
  const { open, join, begin, result, until, world } = testRooms(FILES);
  const [guilty, innocent] = [await open('guideline+counter'), await open('guideline+counter')];
  const [players, bystanders] = [
    [await join(guilty), await join(guilty)],
    [await join(innocent), await join(innocent)],
  ];
  await begin(...players);
  await begin(...bystanders);
  world.hung = 1;
  expect((await result(players[0])).problem).toMatch(/stopped answering/);
  world.hung = 0;
  expect(await result(bystanders[0])).toMatchObject({ winner: 1, problem: null, rounds: 1 });
  await until(() => players[1].link.room.result);
  await begin(...players);
  expect((await result(players[0])).winner).toBe(1);
});

test('a match outlives a minute for which the whole server stood still', async () => {
  const { open, join, begin, result, world } = testRooms(FILES);
  const id = await open('guideline+counter');
  const players = [await join(id), await join(id)];
  await begin(...players);
  world.now += 60_000;
  expect(await result(players[0])).toMatchObject({ winner: 1, problem: null });
});

test('inputs that no person could make are passed over, and the board is put right', async () => {
  const { open, join, begin, pass, result, world } = testRooms();
  const id = await open('guideline');
  const [flooder, other] = [await join(id), await join(id)];
  await begin(flooder, other);
  const send = (inputs) => flooder.link.send({ type: 'play', round: flooder.link.round.round, frame: 30, inputs });
  send([
    [480, 'right', 0],
    [480, 'dance', 1],
  ]);
  for (const _ of [1, 2]) send(Array.from({ length: 250 }, (_, index) => [480, 'left', 1 - (index % 2)]));
  for (const _ of [1, 2]) send(Array.from({ length: 100 }, () => [480, { das: 5 }]));
  await pass(2000);
  expect(flooder.all('sync').at(-1)).toMatchObject({ taken: 702, final: null });
  flooder.link.send({ type: 'stop' });
  await result(other);
  const entries = entriesOf(world.stored[0].rounds[0].boards[0]);
  expect(['key', 'handling'].map((each) => entries.filter(({ kind }) => kind === each).length)).toEqual([240, 100]);
});
