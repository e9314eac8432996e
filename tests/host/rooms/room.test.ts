// Members, commands and bounds.
import { expect, test } from 'vitest';
import { pluginText } from '../../support/files.ts';
import { testRooms } from '../../support/rooms.ts';

const FILES = {
  'doom.ts': pluginText(
    'doom',
    `options: { at: { default: 600, min: 1, max: 600 } },
    tick(event, game) { if (game.frame === game.options.at) game.end('lost', 'doom'); },`,
  ),
};

async function roomOf(count: number, variant = 'guideline+doom', settings = {}) {
  const kit = testRooms(FILES);
  const id = await kit.open(variant, settings);
  const members = [];
  while (members.length < count) members.push(await kit.join(id));
  /** Returns why it was refused, if it was. */
  const say = async (member, message) => {
    const before = member.all('refused').length;
    member.link.send(message);
    await kit.pass(100);
    return member.all('refused')[before]?.message;
  };
  return { ...kit, id, members, say };
}

function orders<T>(items: T[]): T[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));
}

test('a handicap holds for one player, and a rematch starts when all are ready again', async () => {
  const { members, say, begin, result, pass } = await roomOf(2);
  const [host, guest] = members;
  const handicap = (options) => say(host, { type: 'handicap', member: guest.link.you, handicap: options });
  expect(await handicap({ doom: { at: 0 } })).toMatch(/"at" of "doom" must be a number from 1 to 600/);
  expect(await handicap({ dom: { at: 5 } })).toMatch(/Did you mean "doom"/);
  await handicap({ doom: { at: 30 } });
  for (let match = 0; match < 2; match++) {
    await begin(host, guest);
    expect(guest.link.round.you.stack.variant).toBe('guideline+doom+doom:at=30');
    expect(await result(guest)).toMatchObject({
      id: String(match),
      winner: 0,
      players: [{}, { stats: { frames: 30 } }],
    });
    await pass(5000);
    expect(host.link.room.match).toBeNull();
  }
});

test('only the host sets up the room, and a change takes back every ready', async () => {
  const { members, say } = await roomOf(3);
  const [host, guest] = members;
  for (const command of [
    { type: 'settings', settings: { firstTo: 2 } },
    { type: 'addBot', pace: 1 },
    { type: 'remove', member: host.link.you },
    { type: 'role', role: 'spectator', member: host.link.you },
    { type: 'handicap', member: guest.link.you, handicap: {} },
    { type: 'ban', member: host.link.you },
    { type: 'unban', ban: 1 },
    { type: 'host', member: guest.link.you },
    { type: 'keep', keep: true },
    { type: 'start' },
    { type: 'stop' },
  ])
    expect(await say(guest, command)).toBe("Only the room's host can do that.");
  await say(guest, { type: 'ready', ready: true });
  expect(await say(host, { type: 'start' })).toBe('Guest 3 is not ready.');
  expect(await say(host, { type: 'settings', settings: { variant: './mine.ts' } })).toMatch(/named by id/);
  expect(await say(host, { type: 'settings', settings: { seats: 2 } })).toMatch(/There are 3 players/);
  expect(host.link.room.members[1].ready).toBe(true);
  await say(host, { type: 'settings', settings: { variant: 'nes' } });
  expect(host.link.room).toMatchObject({ stack: { variant: 'nes' }, members: [{}, { ready: false }, {}] });
});

test('with the seats taken a newcomer watches, and someone removed frees one', async () => {
  const { members, say } = await roomOf(3, 'guideline', { seats: 2 });
  const [host, guest, third] = members;
  expect(await say(third, { type: 'role', role: 'player' })).toBe('All 2 seats are taken.');
  await say(host, { type: 'remove', member: guest.link.you });
  expect(guest.link.problem).toMatch(/removed you/);
  expect(await say(third, { type: 'role', role: 'player' })).toBeUndefined();
});

test.each(orders(['host leaves', 'guest watches', 'spectator plays', 'knockout']))(
  'at the knockout, %s, %s, %s, %s give one result, one role each and a host',
  async (...steps) => {
    const { members, say, begin, pass, world } = await roomOf(3);
    const [host, guest, third] = members;
    await say(third, { type: 'role', role: 'spectator' });
    await say(host, { type: 'handicap', member: guest.link.you, handicap: { doom: { at: 10 } } });
    await begin(host, guest);
    await pass(200);
    for (const step of steps) {
      if (step === 'host leaves') host.link.send({ type: 'leave' });
      if (step === 'guest watches') guest.link.send({ type: 'role', role: 'spectator' });
      if (step === 'spectator plays') third.link.send({ type: 'role', role: 'player' });
      if (step === 'knockout') guest.link.send({ type: 'play', round: guest.link.round.round, frame: 11, inputs: [] });
      await pass(1);
    }
    await pass(3000);
    expect(world.stored).toHaveLength(1);
    expect(third.link.room).toEqual(guest.link.room);
    expect(third.link.room).toMatchObject({
      host: expect.toBeOneOf([guest.link.you, third.link.you]),
      members: [{ role: 'spectator' }, { role: 'player' }],
      result: { winners: [0], players: [{}, { result: { reason: 'doom' } }] },
    });
  },
);

test.each(orders([0, 1, 2]))('changing role at the start, in the order %i %i %i, gives one match', async (...steps) => {
  const { members, say, pass, world } = await roomOf(4);
  const [a, b, c, d] = members;
  await say(d, { type: 'role', role: 'spectator' });
  for (const member of [a, c]) await say(member, { type: 'ready', ready: true });
  for (const step of steps) {
    if (step === 0) b.link.send({ type: 'ready', ready: true });
    if (step === 1) c.link.send({ type: 'role', role: 'spectator' });
    if (step === 2) a.link.send({ type: 'name', name: 'Ada' });
    await pass(1);
  }
  await pass(20_000);
  expect(world.stored).toHaveLength(1);
  expect(a.link.room.members.map(({ role }) => role)).toEqual(['player', 'player', 'spectator', 'spectator']);
  expect(a.link.room.result.winners).toEqual([0, 1]);
});

test('leaving between rounds gives the match to whoever stays', async () => {
  const { members, say, begin, until, result } = await roomOf(2, 'guideline+doom', { firstTo: 3 });
  const [host, guest] = members;
  await say(host, { type: 'handicap', member: guest.link.you, handicap: { doom: { at: 10 } } });
  await begin(host, guest);
  await until(() => host.link.room.match.roundWinners);
  await say(host, { type: 'leave' });
  expect(await result(guest)).toMatchObject({ winner: 1, rounds: 1, players: [{ result: { reason: 'left' } }, {}] });
});

test('a result is told while the database is silent, and gains its id later', async () => {
  const { members, begin, result, until, world } = await roomOf(2);
  let endOutage: () => void;
  world.outage = new Promise((resolve) => {
    endOutage = resolve;
  });
  await begin(...members);
  expect(await result(members[0])).toMatchObject({ id: null, problem: null });
  endOutage();
  await until(() => members[0].link.room.result.id === '0');
});

test('names in any script come back as text, and a pile of marks is refused', async () => {
  const { members, say, join, id } = await roomOf(1);
  for (const name of ['김민수', 'ليلى', '👩‍🚀', '<b>bold</b>']) {
    await say(members[0], { type: 'name', name });
    expect(members[0].link.room.members[0].name).toBe(name);
  }
  expect((await join(id, { name: `a${'\u0301'.repeat(200)}` })).link.problem).toMatch(/marks/);
});

test.each([
  ['{', /must be JSON/],
  ['null', /must be an object/],
  ['{"type":"constructor"}', /type must be one of/],
  ['{"type":"hello","version":2}', /speaks version 1 of the room protocol, not 2/],
  ['{"type":"hello","version":1,"token":"0123456789abcdef"}', /first, and once/],
  ['{"type":"addBot","pace":0}', /pace must be a number from 0.2 to 20, not 0/],
  ['{"type":"addBot","level":6}', /level must be .* 1 to 5, not 6/],
  ['{"type":"addBot"}', /level must be/],
  ['{"type":"settings","settings":{"firstTo":1e99}}', /firstTo must be/],
  ['{"type":"play","round":1,"frame":-1,"inputs":[]}', /frame must be/],
  ['{"type":"play","round":1,"frame":1,"inputs":[[99,"left",1]]}', /later than its frame/],
  ['{"type":"play","round":1,"frame":1,"inputs":[[0,{"das":null}]]}', /handling.das must be/],
  [`"${'x'.repeat(70_000)}"`, /64 KB/],
])('a bad message closes that connection only (%#)', async (text, problem) => {
  const { members, pass, world } = await roomOf(2);
  members[1].net.raw(text);
  await pass(100);
  expect(members[1].link.problem).toMatch(problem);
  expect([members[0].link.status, world.errors]).toEqual(['open', []]);
});

test.each([
  [{ type: 'ping', sent: 0 }, 2000],
  [{ type: 'ready', ready: false }, 100],
])('a flood of %o is cut off', async (message, count) => {
  const { members, pass } = await roomOf(1);
  for (let sent = 0; sent < count; sent++) members[0].link.send(message);
  await pass(100);
  expect(members[0].link.problem).toMatch(/^Too many/);
});

test('a slow reader is dropped, and may come back', async () => {
  const { members, say, pass } = await roomOf(2);
  members[1].net.buffered = 2_000_000;
  await say(members[0], { type: 'name', name: 'Ada' });
  expect(members[1].all('closed')).toMatchObject([{ message: expect.stringContaining('too slow'), retry: true }]);
  members[1].net.buffered = 0;
  await pass(1000);
  expect(members[0].link.room.members.map(({ connected }) => connected)).toEqual([true, true]);
});

test('a bot is added by level or by pace, and has a pace either way', async () => {
  const { members, say } = await roomOf(1);
  for (const choice of [{ level: 4 }, { pace: 7 }, { level: 1, pace: 7 }])
    await say(members[0], { type: 'addBot', ...choice });
  expect(members[0].link.room.members.map(({ level, pace }) => [level, pace])).toEqual([
    [undefined, null],
    [4, 2],
    [undefined, 7],
    [1, 0.5],
  ]);
});

test('a room goes an hour after its last person does, bots or not, and when nobody comes', async () => {
  const { members, say, open, pass, rooms, join, id, world } = await roomOf(1, 'guideline');
  await open('guideline');
  for (const pace of [1, 1]) await say(members[0], { type: 'addBot', pace });
  await say(members[0], { type: 'start' });
  expect(rooms.counts).toEqual({ rooms: 2, matches: 1, members: 1 });
  await say(members[0], { type: 'leave' });
  expect(rooms.counts).toEqual({ rooms: 2, matches: 0, members: 0 });
  world.now += 3_590_000;
  await pass(100);
  expect(rooms.counts.rooms).toBe(2);
  await pass(11_000);
  expect(await rooms.directory.list()).toEqual([]);
  expect((await join(id)).link.problem).toMatch(/no such room/);
});
