import { openReplay } from 'minosmith';
import { expect, test } from 'vitest';
import { createRandom } from '../../core/random.ts';
import { play } from '../support/game.ts';
import { SEED } from '../support/seed.ts';

const layer = (game, name) => game.drawings.filter((each) => each.layer === name);
const cage = (game) => layer(game, 'piece').filter(({ id }) => id);
const corners = (game) => cage(game).flatMap(({ polygon }) => polygon);
const shape = (game) => [...new Set(corners(game).map(String))].sort().join(' ');
/** How full each layer is, from the gauge. */
const fills = (game) =>
  layer(game, 'panel')
    .filter(({ rect }) => rect)
    .flatMap(({ rect }, n, all) => (n % 2 ? [Math.round((game.places * rect[2]) / all[0].rect[2])] : []));
const open = async (options = '', seed = 1, places = 16) =>
  Object.assign(await play(`well${options}`, { seed }), { places });

test('the engine holds no piece and no cell, and the shape gets smaller as it sinks', async () => {
  const game = await open();
  const width = () => Math.max(...corners(game).map(([x]) => x)) - Math.min(...corners(game).map(([x]) => x));
  const atMouth = width();
  game.tick(5 * 120 + 5);
  expect(width()).toBeLessThan(0.7 * atMouth);
  game.tick(1000);
  expect([game.piece, game.picture(), game.stats.pieces]).toEqual([null, [], 1]);
});

test('there are three different turns, and four of any bring the shape back', async () => {
  const game = await open(':side=7,shapes=large', 3);
  for (let n = 0; n < 4; n++) game.tap('sink');
  const start = shape(game);
  const turned = ['rotateCw', 'tip', 'roll'].map((action) => {
    game.tap(action);
    const once = JSON.stringify(corners(game));
    for (let n = 0; n < 3; n++) game.tap(action);
    expect(shape(game)).toBe(start);
    return once;
  });
  expect(new Set(turned).size).toBe(3);
});

test('no steps or turns take a shape through a wall, and the game replays', async () => {
  const game = await open(':side=3,depth=16,shapes=large');
  const random = createRandom(SEED);
  const actions = ['left', 'right', 'up', 'softDrop', 'rotateCw', 'rotateCcw', 'tip', 'roll', 'sink', 'hardDrop'];
  while (!game.result) {
    expect(
      corners(game)
        .flat()
        .filter((at) => at < 0.2 || at > 11.8),
    ).toEqual([]);
    game.tap(actions[Math.floor(random() * actions.length)]);
    game.tick(3);
  }
  expect(game.result).toEqual({ outcome: 'lost', reason: 'The pit is full' });
  const replay = await openReplay(game.replay());
  expect(replay.at(replay.frames).drawings).toEqual(game.drawings);
});

test('a full layer clears, what is above it sinks, and a goal counts it', async () => {
  const game = await open(':side=3,shapes=flat+sprint:lines=1', 2, 9);
  const ways = [[], ['rotateCw'], ['rotateCcw'], ['tip'], ['roll'], ['rotateCw', 'rotateCw']].flatMap((turns) =>
    [[], ['left'], ['right']].flatMap((x) => [[], ['up'], ['softDrop']].map((y) => [...turns, ...x, ...y, 'hardDrop'])),
  );
  const total = (each) => fills(each).reduce((sum, cubes) => sum + cubes, 0);
  const heightAfter = (way) => {
    const tried = Object.assign(game.fork(), { places: 9 });
    for (const action of way) tried.tap(action);
    const height = fills(tried).reduce((sum, cubes, z) => sum + cubes * z, 0) - 1000 * tried.stats.lines;
    tried.close();
    return height;
  };
  let before = 0;
  while (!game.result) {
    before = total(game);
    const heights = ways.map(heightAfter);
    for (const action of ways[heights.indexOf(Math.min(...heights))]) game.tap(action);
  }
  expect([game.result.outcome, game.stats.lines]).toEqual(['won', 1]);
  expect([2, 3, 4]).toContain(total(game) + 9 - before);
});

test('flat pieces and garbage are refused', async () => {
  await expect(play('well+tetrominoes')).rejects.toThrow('shapes of its own');
  await expect(play('well+versus')).rejects.toThrow('garbage');
});
