// Heavy work, written plainly and with no thought for speed, fits the budget.
import { expect, test } from 'vitest';
import { FUEL } from '../../../core/sandbox/fuel.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';

const DEALER = `role: 'randomizer',
  deal(event, game) {
    const holesAfter = (cells) => {
      let holes = 0;
      for (let x = 0; x < game.board.width; x++) {
        let covered = false;
        for (let y = game.rules.height - 1; y >= 0; y--) {
          if (game.board.blocked(x, y) || cells.some(([cx, cy]) => cx === x && cy === y)) covered = true;
          else if (covered) holes++;
        }
      }
      return holes;
    };
    let worst = -1;
    for (const { id } of game.pieces) {
      let best = Infinity;
      for (let rotation = 0; rotation < 4; rotation++) {
        for (let x = -2; x < game.board.width; x++) {
          let piece = { id, x, y: game.rules.height, rotation };
          if (!game.fits(piece)) continue;
          while (game.fits({ ...piece, y: piece.y - 1 })) piece = { ...piece, y: piece.y - 1 };
          best = Math.min(best, holesAfter(game.cellsOf(piece)));
        }
      }
      if (best > worst) [worst, event.piece] = [best, { id }];
    }
  }`;

const LIFE = `rules: { width: 40, height: 40 },
  setup(_, game) {
    for (let y = 0; y < 40; y++) for (let x = 0; x < 40; x++) if (game.random() < 0.4) game.board.set(x, y, { color: '#44ff88' });
  },
  tick(_, game) {
    const alive = [];
    for (let y = 0; y < 40; y++) {
      for (let x = 0; x < 40; x++) {
        let neighbours = 0;
        for (const dy of [-1, 0, 1]) for (const dx of [-1, 0, 1]) if ((dx || dy) && game.board.get(x + dx, y + dy)) neighbours++;
        alive.push(neighbours === 3 || (neighbours === 2 && game.board.blocked(x, y)));
      }
    }
    alive.forEach((lives, i) => game.board.set(i % 40, Math.floor(i / 40), lives ? { color: '#44ff88' } : null));
  }`;

function fuelUsed(fields: string, hook: string) {
  const used = [];
  const listener = (effect) =>
    effect.type === 'trace' && effect.plugin === 'heavy' && effect.hook === hook && used.push(effect.fuel);
  const session = new Session(sandbox(), resolveLocal(`guideline+${plugin('heavy', fields)}`), {
    seed: 1,
    trace: 'fuel',
    listener,
  });
  session.tick(20);
  expect(session.result).toBeNull();
  return Math.max(...used);
}

test('a dealer that searches every placement of seven pieces can deal three pieces a second for ever', () => {
  const most = fuelUsed(DEALER, 'deal');
  expect(most).toBeGreaterThan(1e6);
  expect(most).toBeLessThan(Math.min(FUEL.event, 20 * FUEL.frame));
});

test('a Life step over a 40 by 40 board fits in every frame', () => {
  const most = fuelUsed(LIFE, 'tick');
  expect(most).toBeGreaterThan(1e6);
  expect(most).toBeLessThan(FUEL.frame);
});

test('a hook can nest 400 calls', async () => {
  const game = await play(
    `guideline+${plugin('deep', 'lock(_, game) { game.stats.depth = down(400); }', 'const down = (n) => (n ? 1 + down(n - 1) : 0);')}`,
  );
  game.tap('hardDrop');
  expect(game.stats.depth).toBe(400);
});

test('a plugin can invent colours for ever', async () => {
  const hex = `'#' + (game.frame * 10 + x).toString(16).padStart(6, '0')`;
  const fields = `setup(_, game) { game.setRules({ gravity: 0 }); game.board.set(9, 1, { color: '#abcdef' }); },
    tick(_, game) {
      for (let x = 0; x < 9; x++) game.board.set(x, 0, { color: ${hex} });
      for (let x = 0; x < 9; x++) if (game.board.get(x, 0).color !== ${hex}) throw new Error('wrong colour');
    }`;
  const game = await play(`guideline+${plugin('rainbow', fields)}`);
  game.tick(8000);
  expect([game.cell(3, 0), game.cell(9, 1)]).toEqual([{ color: '#013883' }, { color: '#abcdef' }]);
});
