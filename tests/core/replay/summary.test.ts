import { expect, test } from 'vitest';
import { paceOf, Tally } from '../../../core/replay/summary.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';

test('a summary counts presses, locks and each kind of clear', () => {
  const tally = new Tally();
  const game = new Timeline(sandbox(), resolveLocal('guideline'), { seed: 1, followers: [tally] }).session;
  const bar = { id: 'I', rotation: 1, cells: [5, 6, 7, 8].map((y) => [9, y]) };
  for (const rows of [4, 4, 1]) {
    game.tick(10);
    game.arrange({ board: Array(rows).fill('#########.'), piece: bar });
    game.tap('hardDrop');
  }
  const cells = [0, 1, 2].map((y) => [4, y]).concat([[5, 1]]);
  game.arrange({ board: ['####......', '###...####', '####.#####'], piece: { id: 'T', rotation: 1, cells } });
  game.tap('rotateCw');
  game.tap('hardDrop');
  const { clears, ...rest } = tally.summary(game.frame);
  expect(rest).toEqual({ frames: 30, locks: [10, 20, 30, 30], presses: 5 });
  expect(Object.fromEntries(clears)).toEqual({ Quad: 2, 'All clear': 2, Single: 1, 'T-spin double': 1 });
});

test('the pace follows a player who speeds up', () => {
  const every = (frames, from) => Array.from({ length: 3000 / frames }, (_, i) => from + (i + 1) * frames);
  const pace = paceOf({ frames: 6000, locks: [...every(60, 0), ...every(20, 3000)] });
  expect([pace[0], pace[12], pace[36], pace.at(-1)]).toEqual([1, 1, 3, 3]);
  expect(new Set(paceOf({ frames: 0, locks: [0] }))).toEqual(new Set([0]));
});
