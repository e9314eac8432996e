import { expect, test } from 'vitest';
import { RESTLESS, testRooms } from '../../support/rooms.ts';

const bytesOf = ({ net }) => net.received;

test('in a room of 99 a member receives under 15 KB a second, and still sees every board and result', async () => {
  const { open, join, begin, pass, until, result, world } = testRooms(RESTLESS);
  const id = await open('guideline+restless', { seats: 99 });
  const players = [await join(id), await join(id, { changes: false })];
  while (players.length < 99) players.push(await join(id));
  const watcher = await join(id, { role: 'spectator' });
  await begin(...players);
  watcher.link.follow(50);
  const readers = [players[0], players[1], watcher];
  const [before, start] = [readers.map(bytesOf), world.now];
  // The room's state changes all the while.
  for (let turn = 0; turn < 40; turn++) {
    players[2 + turn].link.send({ type: 'name', name: `Player ${turn}` });
    await pass(250);
  }
  for (const [index, reader] of readers.entries())
    expect((bytesOf(reader) - before[index]) / (world.now - start)).toBeLessThan(15);

  const frames = ((world.now - watcher.link.round.startsAt) * 60) / 1000;
  // A silent player's board is a second behind the clock.
  expect(frames - watcher.link.followed.sketch.score).toBeLessThan(60 + 15);
  expect(Math.min(...watcher.link.boards.map(({ score }) => score))).toBeGreaterThan(frames - 60 - 240);

  const { winner } = await result(players[0]);
  expect(winner).toBe(98);
  await until(() => players[1].link.room.result);
  await pass(10_000);
  expect(players[0].link.room.members[41].name).toBe('Player 39');
  expect(players[1].link.room).toEqual(players[0].link.room);
  expect(watcher.link.boards.map(({ result }) => result.outcome)).toEqual([...Array(98).fill('lost'), 'won']);
  expect(players[1].link.boards).toEqual(watcher.link.boards);
});
