import { expect, test } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { applyChange, Sketcher, viewOfSketch } from '../../../core/match/sketch.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { openCatalogue } from '../../../host/plugins/catalogue.ts';
import { folderWith, pluginText } from '../../support/files.ts';

const looks = ({ cells, styles, piece }) => ({
  cells: [...cells].map((style) => styles[style]?.color),
  piece: piece?.cells.map(({ x, y, color }) => [x, y, color]),
});

test.each(['guideline', 'guideline+pentominoes+board:width=15', 'capsules'])(
  'the changes to a sketch add up to the board of %s, in few bytes',
  (variant) => {
    const session = new Session(sandbox(), resolveVariant(variant, openCatalogue().plugins), { seed: 1 });
    const [bot, sketcher] = [new Bot(session, { framesPerPiece: 30 }), new Sketcher()];
    let sketch;
    let bytes = 0;
    while (session.frame < 900 && !session.result) {
      bot.step();
      if (session.frame % 15 !== 0) continue;
      const json = JSON.stringify(sketcher.change(session));
      bytes += json.length;
      if (json !== '0') sketch = applyChange(sketch, JSON.parse(json));
      expect(looks(viewOfSketch(sketch))).toEqual(looks(session.view()));
      expect(sketcher.change(session)).toBe(0);
    }
    // Each clear of a colour game is drawn as it pops.
    expect(bytes / (session.frame / 60)).toBeLessThan(session.state.rules.clearsRows ? 1000 : 2500);
  },
);

function sketching(body: string, boards = 2) {
  const folder = folderWith({ 'art.ts': pluginText('art', body) });
  const stack = resolveVariant('guideline+art', openCatalogue(folder).plugins);
  const session = new Session(sandbox(), stack, { seed: 1 });
  const sketcher = new Sketcher(boards);
  const seen = { sketch: undefined, bytes: 0, changes: 0 };
  const run = (frames: number) => {
    for (let frame = 1; frame <= frames; frame++) {
      session.tick();
      if (frame % 8 !== 0) continue;
      const json = JSON.stringify(sketcher.change(session));
      seen.bytes += json.length;
      seen.changes += Number(json.includes('"layers"'));
      if (json !== '0') seen.sketch = applyChange(seen.sketch, JSON.parse(json));
    }
    return viewOfSketch(seen.sketch);
  };
  return { session, sketcher, seen, run };
}

test('every kind of drawing on the board is seen, by a latecomer too, and panels are not sent', () => {
  const { session, sketcher, run } = sketching(`tick(_, game) {
    const x = game.frame / 4;
    game.draw('a', [{ rect: [0, 0, 1, 2.25], fill: '#f00' }, { circle: [x, 2, 3], id: 'c', glide: 5 }], 'under');
    game.draw('b', [{ text: 'Hi', at: [1, 2], size: 2 }, { line: [[0, 0], [x, 1]] }, { polygon: [[0, 0], [1, 1], [2, 0]] }]);
    game.draw('c', [{ rect: [0, 0, 1, 1] }], 'left');
  }`);
  const { layers } = run(32);
  expect(layers).toEqual(session.view().layers.slice(0, 2));
  expect(applyChange(undefined, JSON.parse(JSON.stringify(sketcher.whole()))).layers).toEqual(layers);
});

test('600 polygons, of which 24 move, are all seen in each sketch, even among 16 boards', () => {
  const { session, seen, run } = sketching(
    `tick(_, game) {
      if (game.frame % 8 !== 1) return;
      const face = (x, y) => ({ polygon: [[x, y], [x + 0.5, y], [x + 0.5, y + 0.5], [x, y + 0.5]], fill: '#336699', stroke: '#112233' });
      game.draw('pit', Array.from({ length: 600 }, (_, n) => face((n % 20) / 2, n < 24 ? game.frame / 16 - 1 / 16 : (n / 20) | 0)));
    }`,
    16,
  );
  expect(run(320).layers).toEqual(session.view().layers);
  expect(seen.changes).toBe(40);
  expect(seen.bytes).toBeLessThan(65_000);
});

test('drawings that never stop changing are sent within the allowance', () => {
  const { sketcher, seen, run } = sketching(
    `tick(_, game) {
      if (game.frame % 8 === 1)
        game.draw('noise', Array.from({ length: 400 }, (_, n) => ({ text: (n + ' ' + game.frame).padEnd(200, '.'), at: [0, 0] })));
    }`,
    16,
  );
  expect(run(600).layers[0].drawings.length).toBeGreaterThan(100);
  expect(JSON.stringify(sketcher.whole()).length).toBeLessThan(33_000);
  expect(seen.bytes).toBeLessThan(2 * 33_000 + 10 * 12_000);
  expect(seen.changes).toBeGreaterThan(3);
});

test('hidden and faded cells are sent as empty, and groups as joined', () => {
  const { seen, run } = sketching(`rules: { look: 'joined' }, ready(_, { board }) {
    const cells = [{ opacity: 0 }, { opacity: 0.5 }, { fadeAfter: 30 }, { group: 1 }, { group: 1 }, { group: 2 }];
    cells.forEach((cell, x) => board.set(x, 0, { color: '#f00', ...cell }));
    board.set(4, 1, { color: '#00f', group: 1 });
  }`);
  const { cells, styles, groups } = run(8);
  expect(seen.sketch.rows[0]).toMatch(/^0[^0]{5}0/);
  expect(styles[cells[1]].opacity).toBe(0.5);
  expect([1, 2, 4, 5, 14].map((index) => groups[index] === groups[3])).toEqual([false, false, true, false, true]);
  run(32);
  expect(seen.sketch.rows[0]).toMatch(/^0[^0]0[^0]{3}0/);
});
