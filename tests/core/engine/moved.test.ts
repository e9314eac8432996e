// What plugins hear of moves, and may ask about them.
import { expect, test } from 'vitest';
import { openGame } from '../../../host/index.ts';
import { folderWith, plugin } from '../../support/files.ts';

const REPORTER = `moved({ kind, from, piece, kick, resetLock }, game) {
  game.announce([kind, piece.x - from.x, piece.y - from.y, kick, resetLock].join(' '));
}`;

test('each real move is one event, and one that goes nowhere is none', async () => {
  const game = await openGame(`guideline+${plugin('reporter', REPORTER)}`);
  game.arrange({
    piece: {
      id: 'T',
      rotation: 1,
      cells: [
        [0, 4],
        [0, 5],
        [0, 6],
        [1, 5],
      ],
    },
  });
  for (const action of ['left', 'rotateCcw', 'right', 'softDrop']) game.tap(action);
  game.tick(61);
  game.tap('hardDrop');
  expect(game.announcements).toEqual([
    'rotate 1 0 1,0 true',
    'move 1 0 0,0 true',
    'softDrop 0 -1 0,0 false',
    'fall 0 -1 0,0 true',
    'hardDrop 0 -3 0,0 true',
  ]);
});

test.each([
  ['', 'move', 460],
  ['event.resetLock = false;', 'move', 30],
  ['', 'none', 30],
  ['event.resetLock = true;', 'none', 211],
  ['event.resetLock = true;', 'move', 661],
])('with "%s" and lockReset %s, a piece that keeps sliding locks within %i frames', async (body, lockReset, frames) => {
  const game = await openGame(
    `guideline+${plugin('slide', `rules: { lockReset: '${lockReset}' }, moved(event) { ${body} }`)}`,
  );
  game.arrange({
    piece: {
      id: 'O',
      cells: [
        [4, 0],
        [5, 0],
        [4, 1],
        [5, 1],
      ],
    },
  });
  while (game.stats.pieces === 0) {
    game.tick();
    if (game.stats.frames % 29 === 0) game.tap(game.stats.frames % 2 ? 'left' : 'right');
  }
  expect(Math.abs(game.stats.frames - frames)).toBeLessThan(frames > 400 && !body ? 10 : 2);
});

test.each([
  'game.piece = null;',
  "game.end('won');",
  'game.board.set(...game.cellsOf(event.piece)[0], { color: "#fff" });',
])('a hard drop survives a hook that does %s', async (body) => {
  const game = await openGame(`guideline+${plugin('meddler', `moved(event, game) { ${body} }`)}`);
  game.tap('hardDrop');
  expect(game.picture().join('').replaceAll('.', '').length).toBe(body.includes('board') ? 5 : 0);
});

test('an action that asks for repeats has them at DAS and ARR, and no other does', async () => {
  const path = plugin(
    'cursor',
    `actions: { up: { repeat: true }, fire: { key: 'KeyF' }, right: { label: 'East', repeat: true } },
    input(event, game) {
      if (event.down) game.announce([event.action, game.frame, event.repeat].join(' '));
      event.cancel = true;
    },
    ready(e, game) { game.show('handling', JSON.stringify(game.handling)); }, rules: { arr: 3 },`,
  );
  const game = await openGame(`guideline+${path}`, { handling: { das: 5 } });
  for (const action of ['up', 'fire', 'left']) game.press(action);
  game.tick(9);
  game.release('up');
  game.press('right');
  game.tick(5);
  expect(game.announcements).toEqual([
    'up 0 false',
    'fire 0 false',
    'left 0 false',
    'up 5 true',
    'up 8 true',
    'right 9 false',
    'right 14 true',
  ]);
  expect(JSON.parse(game.fields.handling)).toEqual({ das: 5, arr: 3, softDropFactor: 6 });
});

test.each(['guideline', 'guideline+ars', 'guideline+nrs', 'guideline+big', 'pairs'])(
  'in %s, tryMove says where a tap then goes',
  async (variant) => {
    const path = plugin(
      'seer',
      `input({ action, down }, game) {
      if (!down || !game.piece || action === 'hardDrop') return;
      const cells = game.cellsOf(game.tryMove(game.piece, action) ?? game.piece);
      game.show('cells', JSON.stringify(cells.sort(([ax, ay], [bx, by]) => ay - by || ax - bx)));
    }`,
    );
    const game = await openGame(`${variant}+${path}`);
    const actions = [
      'left',
      'rotateCw',
      'left',
      'left',
      'rotate180',
      'left',
      'left',
      'rotateCcw',
      'left',
      'rotateCw',
      'right',
    ];
    for (const action of [...actions, ...actions]) {
      game.tap(action);
      expect(JSON.parse(game.fields.cells)).toEqual(game.piece.cells);
    }
  },
);

test('tryMove leaves the event that it is called in alone, and cannot be called in a question', async () => {
  const hooks = "spawn(event, game) { game.tryMove(event.piece, 'rotateCw'); game.stats.wrote = game.random(); }";
  const [plain, trying] = [await openGame('guideline'), await openGame(`guideline+${plugin('trier', hooks)}`)];
  expect(trying.piece).toEqual(plain.piece);
  const game = await openGame(`guideline+${plugin('loop', "move(event, game) { game.tryMove(event.from, 'left'); }")}`);
  expect(() => game.tap('left')).toThrow(/cannot be called inside "move"/);
});

test("a class's own helpers are no hooks, whatever they are called", async () => {
  const text = `class Mod {
    id = 'mod';
    moved(piece) { return piece.x - piece.x + 1; }
    get choose() { return this.list.length; }
    resized(event, game) { game.stats.heard = 1; }
    lock({ piece }, game) { this.list = [0, 0]; game.stats.sum = this.moved(piece) + this.choose; game.resize({ width: 12 }); }
  }
  export default new Mod();`;
  const game = await openGame(`guideline+${folderWith({ 'mod.ts': text })}/mod.ts`);
  game.tap('hardDrop');
  expect(game.stats).toMatchObject({ sum: 3, heard: 1 });
});

test('a step that a plugin takes back is no move', async () => {
  const fields = 'move(e) { e.piece = { ...e.from }; }, moved(e, game) { game.announce(e.kind); }';
  const game = await openGame(`guideline+${plugin('stuck', fields)}`);
  game.tap('left');
  game.tap('rotateCw');
  expect(game.announcements).toEqual(['rotate']);
});
