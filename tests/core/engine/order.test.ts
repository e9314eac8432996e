import { expect, test } from 'vitest';
import { bar, bottomOf, clearLine, probe, saying, speaker, square } from './probe.ts';

const LOCKING = `
  lock(e, g) { say(['lock', g.frame, g.board.blocked(6, 0), g.stats.lines]); },
  clear(e, g) { say(['clear', g.frame, e.chain, e.rows]); },
  score(e, g) { say(['score', g.frame, g.board.blocked(6, 0), g.stats.lines]); },
  settled(e, g) { say(['settled', g.frame, e.rows]); },
  spawn(e, g) { say(['spawn', g.frame]); },`;

test('a game starts with setup, ready, deals until 14 wait, and a spawn', async () => {
  const game = await probe(`rules: { previews: 1 }, ${saying('setup', 'ready', 'deal', 'spawn', 'tick')}`);
  expect(game.said).toEqual(['setup', 'ready', ...Array(14).fill('deal'), 'spawn', 'deal']);
  expect(game.queue).toHaveLength(14);
  expect(game.stats).toEqual({ score: 0, lines: 0, pieces: 0, frames: 0 });
});

test.each([
  [0, 0],
  [7, 0],
  [0, 5],
  [7, 5],
])('a lock keeps its order with a clear delay of %i and a spawn delay of %i', async (clear, spawn) => {
  const game = await probe(`rules: { clearDelay: ${clear}, spawnDelay: ${spawn} }, ${LOCKING}`);
  clearLine(game);
  expect(game.piece === null).toBe(clear + spawn > 0);
  game.tick(clear + spawn);
  expect(game.said.slice(1)).toEqual([
    ['lock', 0, true, 0],
    ['clear', 0, 0, [0]],
    ['score', 0, false, 1],
    ['clear', clear, 1, []],
    ['settled', clear, 1],
    ['spawn', clear + spawn],
  ]);
});

test('a lock that clears nothing scores once and skips the clear delay', async () => {
  const game = await probe(`rules: { clearDelay: 30 }, ${saying('lock', 'clear', 'score', 'settled', 'spawn')}`);
  game.tap('hardDrop');
  expect(game.said).toEqual(['spawn', 'lock', 'clear', 'score', 'settled', 'spawn']);
});

test('a frame runs messages, inputs, timers, tick and then gravity', async () => {
  const game = await probe(`rules: { gravity: 1 }, ${saying('receive', 'input')}
    setup(e, g) { g.after(1, () => say(['timer', g.frame])); },
    tick(e, g) { say(['tick', g.frame, g.cellsOf(g.piece)[3][1]]); }`);
  game.arrange({ piece: square(0, 10) });
  game.receive('probe', null);
  game.press('left');
  game.tick();
  expect(game.said).toEqual(['receive', 'input', ['timer', 1], ['tick', 1, 10]]);
  expect(bottomOf(game)).toBe(9);
});

test('tick runs during delays, and nothing runs after the end', async () => {
  const game = await probe(
    `rules: { spawnDelay: 9 }, tick(e, g) { say(g.piece); if (g.frame === 2) g.end('won'); }, ${saying('input')}`,
  );
  game.tap('hardDrop');
  game.tick(20);
  game.tap('left');
  expect(game.said).toEqual(['input', 'input', null, null]);
  expect(game.stats.frames).toBe(2);
});

test('hooks run by role, then in stack order', async () => {
  const named = (id, role = '') => speaker(id, `${role && `role: '${role}',`} tick() { say('${id}'); }`);
  const roles = ['randomizer', 'rotation', 'scoring', 'speed', 'goal'];
  const base = [named('first'), ...roles.toReversed().map((role) => named(role, role)), named('second')].join('+');
  const game = await probe(`role: 'pieces', pieces: [{ id: 'x', shape: ['#'] }], tick() { say('pieces'); }`, { base });
  game.tick();
  expect(game.said).toEqual(['pieces', ...roles, 'first', 'second']);
});

test('each plugin sees the amendments and the writes of those before it', async () => {
  const base = `tetrominoes+${speaker('first', `score(e, g) { e.points += 5; g.stats.mark = 3; g.board.set(9, 9, grey); g.held = { id: 'Z' }; g.setRules({ ghost: false }); }`)}`;
  const game = await probe(
    'score(e, g) { say([e.points, g.stats.mark, g.board.get(9, 9), g.held, g.rules.ghost]); e.points *= 2; }',
    { base },
  );
  game.tap('hardDrop');
  expect(game.said).toEqual([[5, 3, { color: '#888' }, { id: 'Z' }, false]]);
  expect(game.stats.score).toBe(10);
});

test('every game gets fresh module variables', async () => {
  const base = `tetrominoes+${speaker('counter', 'setup() { say(++count); }', 'let count = 0;')}`;
  expect([(await probe('', { base })).said, (await probe('', { base })).said]).toEqual([[1], [1]]);
});

test('a held hold and a held turn act after spawn and before the test for room', async () => {
  const game = await probe(`rules: { spawnDelay: 2 }, spawn(e) { say(e.piece.id); }, ${saying('rotate', 'topOut')}`);
  game.arrange({ piece: bar(0, 0), queue: ['T', 'I'], cells: [{ x: 3, y: 20, cell: { color: '#888' } }] });
  game.tap('hardDrop');
  game.press('hold');
  game.press('rotateCw');
  game.tick(2);
  expect(game.said.slice(1)).toEqual(['T', 'I', 'rotate']);
  expect(game).toMatchObject({ held: 'T', piece: { id: 'I', rotation: 1 }, result: null });
});

test('arrange runs no hook', async () => {
  const game = await probe(saying('deal', 'spawn', 'lock', 'clear', 'settled', 'topOut', 'move', 'rotate'));
  game.said.length = 0;
  game.arrange({ board: ['##########'], queue: ['T'], piece: square(0, 5) });
  expect([game.said, game.queue, game.picture()]).toEqual([[], ['T'], ['##########']]);
});
