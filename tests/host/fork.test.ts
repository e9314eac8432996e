import { openReplay } from 'minosmith';
import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { readReplay } from '../../core/replay/read.ts';
import { verifyFile } from '../core/replay/games.ts';
import { plugin } from '../support/files.ts';
import { play } from '../support/game.ts';

const COUNTER = `guideline+${plugin(
  'counter',
  `ready(event, game) { game.every(10, () => game.show('timer', ++fired)); },
  lock(event, game) { game.announce('Lock ' + ++locks); game.send(locks); }`,
  'let [fired, locks] = [0, 0];',
)}`;

const seen = (game) => {
  const { piece, queue, held, stats, result, fields, announcements, sent } = game;
  return structuredClone({ piece, queue, held, stats, result, fields, announcements, sent, picture: game.picture() });
};

test("a fork has the plugins' variables, timers and held keys, and neither game disturbs the other", async () => {
  const game = await play(COUNTER);
  game.tap('hardDrop');
  game.press('left');
  game.tick(5);
  const fork = game.fork();
  const before = seen(game);
  const goOn = (each) => {
    each.tick(20);
    each.tap('hardDrop');
    return seen(each);
  };
  const after = goOn(fork);
  expect(after).toMatchObject({ fields: { timer: 2 }, announcements: ['Lock 1', 'Lock 2'] });
  expect(seen(game)).toEqual(before);
  expect(goOn(game)).toEqual(after);
  game.close();
  expect(goOn(fork).fields).toEqual({ timer: 4 });
  expect(verifyFile(fork.replay()).stats).toEqual(fork.stats);
  expect(() => game.fork()).toThrow('closed');
});

test('a replay gives the game at any frame, in any order, to play on', async () => {
  const game = await play(COUNTER);
  const moments = [];
  for (let frame = 0; frame <= 60; frame++) {
    if (frame > 0) game.tick();
    if (frame % 10 === 0) game.tap('hardDrop');
    moments.push(seen(game));
  }
  const replay = await openReplay(game.replay());
  expect(replay.frames).toBe(60);
  const [early, late] = [replay.at(15), replay.at(60)];
  early.tick(100);
  early.tap('hardDrop');
  for (const frame of [60, 0, 31, 30, 29, 15]) expect(seen(replay.at(frame))).toEqual(moments[frame]);
  for (const frame of [-1, 61, 1.5]) expect(() => replay.at(frame)).toThrow('a whole number from 0 to 60');
  replay.close();
  expect(() => replay.at(0)).toThrow('closed');
  expect(seen(late)).toEqual(moments[60]);
  expect(verifyFile(early.replay()).stats).toMatchObject({ pieces: 3, frames: 115 });
});

test('openReplay rejects what verify refuses', async () => {
  const file = (await play('guideline')).replay();
  const replay = readReplay(file);
  replay.claim.stats.score++;
  await expect(openReplay(writeReplay(replay))).rejects.toThrow('claims another result');
  await expect(openReplay(file.subarray(0, 100))).rejects.toThrow('cut short');
  await expect(openReplay('game.replay')).rejects.toThrow('the bytes of its file');
});

test("what a caller does to one game's marks and fields reaches no other", async () => {
  const shows = `ready(event, game) {
    game.overlay('spot', [{ x: 1, y: 1, color: '#ff0000' }]);
    game.show('Bar', { value: 1, max: 3 });
  }`;
  const game = await play(`guideline+${plugin('shows', shows)}`);
  const fork = game.fork();
  game.marks[0].x = 5;
  game.fields.Bar.value = 2;
  expect(fork).toMatchObject({ marks: [{ x: 1 }], fields: { Bar: { value: 1 } } });
});

test('a game that ended with its piece painted over is over at the last frame of its replay', async () => {
  const game = await play('guideline');
  game.tick(3);
  game.arrange({ board: Array(game.rules.height + game.rules.hiddenRows).fill('#########.') });
  game.tick();
  const replay = await openReplay(game.replay());
  expect([2, 3].map((frame) => replay.at(frame).result)).toEqual([null, { outcome: 'lost', reason: 'blocked' }]);
});
