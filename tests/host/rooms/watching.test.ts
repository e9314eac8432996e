// Filling a room, boards that are followed, and what a match's plugins show.
import { expect, test } from 'vitest';
import { applyRoomChange, roomChangeOf } from '../../../core/match/room-change.ts';
import { pluginText } from '../../support/files.ts';
import { RESTLESS, testRooms } from '../../support/rooms.ts';

const FILES = {
  ...RESTLESS,
  'clock.ts': pluginText(
    'clock',
    `match: { start(event, match) {
      match.show('Goal', { value: 1, max: 3 });
      match.show('Mood', 'calm', 1);
      match.after(120, () => { match.show('Goal', null); match.show('Mood', null, 1); match.show('Mood', 'cross', 0); });
    } },`,
  ),
};

test('one command fills the seats with bots', async () => {
  const { open, join, pass } = testRooms();
  const host = await join(await open('guideline', { seats: 99 }));
  host.link.send({ type: 'addBot', level: 1, fill: true });
  await pass(100);
  expect(host.link.room.members.filter(({ level }) => level === 1)).toHaveLength(98);
  host.link.send({ type: 'addBot', level: 1, fill: true });
  await pass(100);
  expect(host.all('refused')).toMatchObject([{ message: 'All 99 seats are taken.' }]);
});

test('the host removes every bot at once, between matches', async () => {
  const { open, join, begin, pass } = testRooms();
  const id = await open('guideline');
  const [host, guest] = [await join(id), await join(id)];
  host.link.send({ type: 'addBot', level: 5, fill: true });
  guest.link.send({ type: 'removeBots' });
  await pass(100);
  expect([guest.all('refused')[0].code, guest.link.room.members.length]).toEqual(['not-allowed', 16]);
  host.link.send({ type: 'removeBots' });
  await pass(100);
  expect(guest.link.room.members.map(({ id }) => id)).toEqual([host.link.you, guest.link.you]);
  await begin(host, guest);
  host.link.send({ type: 'removeBots' });
  await pass(100);
  expect(host.all('refused')).toMatchObject([{ code: 'not-now' }]);
});

test('filling the seats stops at the most members that a room holds', async () => {
  const { open, join, pass } = testRooms();
  const id = await open('guideline', { seats: 99 });
  const host = await join(id);
  for (let count = 0; count < 65; count++) await join(id, { role: 'spectator' });
  await pass(100);
  host.link.send({ type: 'addBot', level: 1, fill: true });
  await pass(100);
  expect([host.link.room.members.length, host.all('refused')]).toEqual([163, []]);
});

test('a board is sent to those who follow it, until they choose another or none', async () => {
  const { open, join, begin, pass } = testRooms(FILES);
  const id = await open('guideline+restless');
  const players = [await join(id), await join(id)];
  const watcher = await join(id, { role: 'spectator', delay: 200 });
  await begin(...players);
  await pass(2000);
  for (const seat of [0, 1, 98, 0]) {
    watcher.link.follow(seat);
    await pass(150);
  }
  await pass(1000);
  expect(watcher.link.followed).toMatchObject({ seat: 0, sketch: { rules: watcher.link.boards[0].rules } });
  expect(Math.abs(watcher.link.followed.sketch.score - watcher.link.boards[0].score)).toBeLessThan(10);
  expect(players[0].all('followed')).toEqual([]);

  watcher.link.follow(null);
  await pass(1000);
  const count = watcher.all('followed').length;
  await pass(1000);
  expect(watcher.all('followed')).toHaveLength(count);
});

test('what the match shows reaches everyone, a latecomer included, and goes when it is taken down', async () => {
  const { open, join, begin, pass } = testRooms(FILES);
  const id = await open('guideline+clock');
  const players = [await join(id), await join(id)];
  const ownFields = players.map(
    ({ heard }) =>
      () =>
        heard.findLast((each) => each.type !== 'boards' && each.fields)?.fields,
  );
  await begin(...players);
  await pass(500);
  const late = await join(id, { role: 'spectator' });
  await pass(100);
  for (const { link } of [...players, late]) {
    expect(link.fields).toEqual([['Goal', { value: 1, max: 3 }]]);
    expect(link.boards.map(({ shown }) => shown)).toEqual([undefined, [['Mood', 'calm']]]);
  }
  expect(ownFields.map((read) => read())).toEqual([undefined, [['Mood', 'calm']]]);

  await pass(4000);
  expect(late.link.fields).toEqual([]);
  expect(late.link.boards.map(({ shown }) => shown)).toEqual([[['Mood', 'cross']], []]);
  expect(ownFields.map((read) => read())).toEqual([[['Mood', 'cross']], []]);
});

test('a change of the room holds only what differs, and there is none for members who have swapped places', () => {
  const [ada, bo, cy] = ['Ada', 'Bo', 'Cy'].map((name, id) => ({ id, name, ready: false }));
  const before = { id: 'room', host: 0, members: [ada, bo] };
  const after = { id: 'room', host: 1, members: [{ ...bo, ready: true }, cy] };
  const change = roomChangeOf(before, after);
  expect(change).toEqual({ parts: { host: 1 }, members: [{ id: 1, ready: true }, cy], gone: [0] });
  expect(applyRoomChange(before, change)).toEqual(after);
  expect(roomChangeOf(before, { ...before, members: [bo, ada] })).toBeUndefined();
});
