import { expect, test } from 'vitest';
import { testRooms } from '../../support/rooms.ts';

const ADA = { id: 'a', name: 'Ada' };
const BO = { id: 'b', name: 'Bo' };
const QUEUE = 'guideline+versus';

async function pairedRoom(pair = {}) {
  const rooms = testRooms();
  const settings = { variant: QUEUE, firstTo: 1, seats: 2, public: false };
  const { id } = await rooms.rooms.create(settings, { players: ['a', 'b'], rates: true, ...pair });
  const enter = (visitor, hello = {}) => rooms.join(id, { visitor, ...hello });
  return {
    ...rooms,
    enter,
    isOn: async () => (await rooms.rooms.directory.find(id))?.playing,
    async started(...visitors) {
      const players = [];
      for (const visitor of visitors) players.push(await enter(visitor));
      await rooms.until(() => players.every(({ link }) => link.round?.startsAt <= rooms.world.now));
      return players;
    },
  };
}

test('the match starts when both have come, and nobody can change it', async () => {
  const { rooms, enter, until, isOn } = await pairedRoom();
  const ada = await enter(ADA, { name: 'Someone else', role: 'spectator' });
  const commands = [
    { type: 'settings', settings: { firstTo: 3 } },
    { type: 'handicap', member: 1, handicap: {} },
    { type: 'addBot', level: 1 },
    { type: 'removeBots' },
    { type: 'remove', member: 1 },
    { type: 'ban', member: 1 },
    { type: 'host', member: 1 },
    { type: 'keep', keep: true },
    { type: 'role', role: 'spectator' },
    { type: 'name', name: 'Other' },
    { type: 'ready', ready: true },
    { type: 'start' },
    { type: 'stop' },
  ];
  for (const command of commands) ada.link.send(command);
  await until(() => ada.all('refused').length === commands.length);
  expect(new Set(ada.all('refused').map(({ message }) => message))).toEqual(
    new Set(['In quick play nobody can change the room or its players.']),
  );
  for (const stranger of [null, { id: 'c', name: 'Cy' }])
    expect((await enter(stranger)).link.problem).toContain('made for others');
  await enter(BO);
  await until(() => ada.link.round);
  expect(ada.link.room).toMatchObject({
    host: 0,
    pairing: { rated: true },
    members: [{ name: 'Ada' }, { name: 'Bo' }],
  });
  expect(await isOn()).toBe(true);
  expect(await rooms.directory.list()).toMatchObject([{ host: null }]);
});

test('leaving loses, even if the other leaves a moment later', async () => {
  const { started, pass, world, isOn } = await pairedRoom();
  const [ada, bo] = await started(ADA, BO);
  ada.link.send({ type: 'leave' });
  await pass(50);
  bo.link.send({ type: 'leave' });
  await pass(3000);
  expect(world.stored).toMatchObject([
    { result: { winners: [1], problem: null }, players: ['a', 'b'], ratedIn: QUEUE },
  ]);
  expect(await isOn()).toBe(false);
});

test('two who leave in the countdown are not rated', async () => {
  const { enter, until, world } = await pairedRoom();
  const players = [await enter(ADA), await enter(BO)];
  await until(() => players[0].link.round);
  for (const { link } of players) link.send({ type: 'leave' });
  await until(() => world.stored.length > 0);
  expect(world.stored[0].ratedIn).toBeUndefined();
});

test('a player who drops and stays away loses', async () => {
  const { started, result, world } = await pairedRoom();
  const [ada, bo] = await started(ADA, BO);
  bo.net.down = true;
  bo.net.cut();
  expect(await result(ada)).toMatchObject({ winners: [0], players: [{}, { result: { reason: 'left' } }] });
  expect(world.stored[0].ratedIn).toBe(QUEUE);
});

test('a second tab takes the same seat', async () => {
  const { started, enter, until } = await pairedRoom();
  const [first] = await started(ADA, BO);
  const second = await enter(ADA);
  await until(() => second.link.round && first.link.status === 'closed');
  expect([second.link.round.you.seat, second.link.room.members.length]).toEqual([0, 2]);
});

test.each(['never comes', 'leaves first'])('the match is off, with nothing stored, if one %s', async (how) => {
  const { enter, until, pass, world, isOn } = await pairedRoom();
  const ada = await enter(ADA);
  if (how === 'leaves first') ada.link.send({ type: 'leave' });
  await until(() => ada.link.status === 'closed', 16_000);
  await pass(100);
  expect(await isOn()).toBe(false);
  expect((await enter(BO)).all('closed')).toMatchObject([{ code: 'no-show', retry: false }]);
  expect(ada.all('closed')[0].code).toBe(how === 'never comes' ? 'no-show' : 'left');
  expect(world.stored).toEqual([]);
});

test.each([
  ['a guest', {}, [ADA, { id: 'b', name: null }]],
  ['ratings off', { rates: false }, [ADA, BO]],
  ['a bot', { players: ['a'], botLevel: 2 }, [ADA]],
])('with %s, the match is not rated', async (_, pair, visitors) => {
  const { started, result, world } = await pairedRoom(pair);
  const [ada] = await started(...visitors);
  expect(ada.link.room.pairing).toEqual({ rated: false });
  ada.link.send({ type: 'giveUp' });
  const { players } = await result(ada);
  if ('botLevel' in pair) expect(players[1]).toMatchObject({ name: 'Casual bot', bot: true });
  expect(world.stored[0].ratedIn).toBeUndefined();
});

test('a match that the server cuts short is not rated', async () => {
  const { started, rooms, pass, world } = await pairedRoom();
  await started(ADA, BO);
  const closing = rooms.close();
  await pass(500);
  await closing;
  expect(world.stored).toMatchObject([{ result: { problem: 'The server is shutting down.' }, ratedIn: undefined }]);
});

test('a match is not rated if its process was cut off from the others at any time', async () => {
  const { started, result, pass, world } = await pairedRoom();
  const [ada, bo] = await started(ADA, BO);
  world.cutOff = true;
  await pass(100);
  world.cutOff = false;
  bo.link.send({ type: 'leave' });
  await result(ada);
  expect([ada.link.room.pairing.rated, world.stored[0].ratedIn]).toEqual([false, undefined]);
});
