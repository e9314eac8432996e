// Whatever leaves the sandbox is checked, and the error names the plugin, the hook, the line and the field.
import { expect, test } from 'vitest';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';

const LONG = `'x'.repeat(1e6)`;
const CASES = [
  ...['NaN', 'Infinity', '1e300', '0.5', `'5'`, 'undefined', '5n', '{ valueOf: () => 5 }'].map((value) => [
    'score',
    `event.points = ${value}`,
    'event.points',
  ]),
  ['score', 'event.labels = "Quad"', 'event.labels'],
  ['score', 'event.labels.push(5)', 'event.labels'],
  ['score', `event.labels.push(${LONG})`, 'event.labels'],
  ['score', `event.labels = Array(1e4).fill('x')`, 'event.labels'],
  ['score', 'event.labels.length = 1', 'event.labels'],
  ['deal', `event.piece = { id: 'Q' }`, 'event.piece.id'],
  ['deal', `event.piece = { id: 'constructor' }`, 'event.piece.id'],
  ['deal', `event.piece = 'T'`, 'event.piece'],
  ['deal', 'event.piece = undefined', 'event.piece'],
  ['deal', `event.piece.paint = [{ color: 'red' }]`, 'event.piece.paint[0].color'],
  ['spawn', 'event.piece.x = 0.5', 'event.piece.x'],
  ['spawn', 'event.piece.y = 2 ** 32', 'event.piece.y'],
  ['spawn', 'event.piece.rotation = 99', 'event.piece.rotation'],
  ['spawn', 'event.piece = null', 'event.piece'],
  ['input', `event.action = 'jump'`, 'event.action'],
  ['input', 'event.cancel = 1', 'event.cancel'],
  ['move', 'event.piece.x = NaN', 'event.piece.x'],
  ['rotate', 'event.kicks = null', 'event.kicks'],
  ['rotate', 'event.kicks.push([0, NaN])', 'event.kicks['],
  ['rotate', 'event.kicks = [0, 0]', 'event.kicks[0]'],
  ['rotate', 'event.kicks = Object.freeze([Object.freeze([1e9, 0])])', 'event.kicks[0][0]'],
  ['rotate', 'event.kicks = Array(1e9)', 'event.kicks'],
  ['lock', `event.spin = 'huge'`, 'event.spin'],
  ['clear', 'event.rows = [-1]', 'event.rows[0]'],
  ['clear', 'event.rows = [0.5]', 'event.rows[0]'],
  ['clear', 'event.cells = [[1e6, 0]]', 'event.cells[0][0]'],
  ['clear', `event.fall = 'up'`, 'event.fall'],
  ['setup', 'event.pieces = 7', 'event.pieces'],
  ['setup', `event.pieces.push({ id: 'X', shape: [[0.5, 0]] })`, 'shape[0][0]'],
  ['tick', 'game.stats.score = NaN', 'stats.score'],
  ['tick', 'game.stats.lines = 0.5', 'stats.lines'],
  ['tick', `game.stats.mine = '3'`, 'stats.mine'],
  ['tick', 'game.stats.mine = 1e300', 'stats.mine'],
  ['tick', `for (let i = 0; ; i++) game.stats['s' + i] = 1`, 'stats'],
  ['tick', `game.board.set(0, 0, { color: 'url(x)' })`, 'cell.color'],
  ['tick', `game.board.set(0, 0, { color: '#fff', glyph: 'ab' })`, 'cell.glyph'],
  ['tick', `game.board.set(0, 0, { color: '#fff', tag: ${LONG} })`, 'cell.tag'],
  ['tick', `game.board.set(0, 0, { color: '#fff', group: 0.5 })`, 'cell.group'],
  ['tick', 'game.board.set(10, 0, null)', 'x in board.set'],
  ['tick', 'game.board.set(0, 0)', 'board.set'],
  ['tick', 'game.board.insertRow([null])', 'insertRow'],
  ['tick', 'game.setRules({ das: NaN })', 'rules.das'],
  ['tick', 'game.setRules({ gravity: -1 })', 'rules.gravity'],
  ['tick', `game.queue = [{ id: 'Q' }]`, 'game.queue[0].id'],
  ['tick', 'game.piece = { ...game.piece, x: 1e3 }', 'game.piece'],
  ['tick', `game.show('a', ${LONG})`, 'show'],
  ['tick', `game.show('a', NaN)`, 'show'],
  ['tick', 'for (let i = 0; ; i++) game.show(`f${i}`, 1)', 'fields'],
  ['tick', `game.overlay('a', [{ x: 0, y: 0, color: '<b>' }])`, 'marks[0].color'],
  ['tick', `game.announce(${LONG})`, 'announce'],
  ['tick', 'game.tone(NaN, 1)', 'hertz'],
  ['tick', `game.end('draw')`, 'outcome'],
  ['tick', `game.send('x'.repeat(5000))`, '4 KB'],
  ['tick', 'game.send({ a: NaN })', 'message'],
  ['tick', 'game.every(0, () => {})', 'every'],
  ['tick', 'for (;;) game.after(9, () => {})', 'timers'],
  ['rotate', 'game.board.set(0, 0, null)', 'question'],
  ['move', 'game.stats.moves = 1', 'question'],
  ['move', 'Math.random()', 'question'],
  ['lock', `Object.defineProperty(event, 'spin', { get() { throw new Error('from a getter'); } })`, 'from a getter'],
];

async function faultOf(variant: string) {
  try {
    const game = await play(variant);
    for (const action of ['left', 'rotateCw', 'hardDrop']) game.tap(action);
    game.tick();
  } catch (error) {
    return error.fault;
  }
}

test.each(CASES)('in %s, %s', async (hook, code, field) => {
  // A plugin after the culprit must not get the blame.
  const variant = `guideline+${plugin('odd', `\n${hook}(event, game) { ${code}; }`)}+${plugin('innocent', `${hook}() {}`)}`;
  const fault = await faultOf(variant);
  expect(fault).toMatchObject({ plugin: 'odd', hook, file: 'odd.ts', line: 3, reason: expect.stringContaining(field) });
  expect(fault.reason.length).toBeLessThan(400);
});

test('a getter is read once, so it cannot pass the check and then change', async () => {
  const getter = `let reads = 0; Object.defineProperty(event, 'points', { get: () => (reads++ ? NaN : 7) });`;
  const game = await play(`guideline+${plugin('sly', `score(event) { ${getter} }`)}`);
  game.tap('hardDrop');
  expect(game.stats.score).toBe(7);
});

test('a frozen list of kicks reaches the next plugin as a copy that it may change', async () => {
  const game = await play(
    `guideline+${plugin('nudge', 'rotate(event) { event.kicks[0][0] = 2; event.kicks.length = 1; }')}`,
  );
  game.arrange({
    piece: {
      id: 'O',
      cells: [
        [0, 5],
        [1, 5],
        [0, 6],
        [1, 6],
      ],
    },
  });
  game.tap('rotateCw');
  game.tap('rotateCw');
  expect(game.piece.cells[0]).toEqual([4, 5]);
});

test('a piece added in setup can be used in the same hook', async () => {
  const game = await play(
    `guideline+${plugin('dot', `setup(event, game) { event.pieces.push({ id: 'dot', shape: ['#'] }); game.queue = [{ id: 'dot' }]; }`)}`,
  );
  expect(game.piece.id).toBe('dot');
});
