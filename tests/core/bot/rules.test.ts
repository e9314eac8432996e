import { describe, expect, test } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { plugin } from '../../support/files.ts';
import { open, run } from './games.ts';

const on = (...given: Parameters<typeof plugin>) => open(`guideline+${plugin(...given)}`);
const pieceless = (id: string, body: string, top = '') =>
  open(plugin(id, `playable: true, rules: { autoSpawn: false, width: 8, height: 8, hiddenRows: 0 }, ${body}`, top));

describe('under rules that it has never seen', () => {
  test('it plays for the stat that ranks the game', () => {
    const session = on(
      'doubles',
      `ranking: { by: [['doubles', 'high']] }, ready(_, { stats }) { stats.doubles = 0; },
       score({ rows }, { stats }) { if (rows.length === 2) stats.doubles++; }`,
    );
    expect(run(session, 60).game.stats.doubles).toBeGreaterThanOrEqual(7);
  });

  test('it avoids a move that loses', () => {
    const session = on('no-singles', `score({ rows }, game) { if (rows.length === 1) game.end('lost', 'single'); }`);
    expect(run(session, 80).result).toBeNull();
    expect(session.game.stats.lines).toBeGreaterThan(20);
  });

  test('it answers a menu by what follows', () => {
    const session = on(
      'doors',
      `settled(_, game) { game.ask('door', { title: 'Door', choices: [...'abc'].map((id) => ({ id, label: id })) }); },
       choose({ choice }, game) { if (choice === 'a') game.end('lost'); if (choice === 'c') game.stats.score += 10000; }`,
    );
    expect(run(session, 8).result).toBeNull();
    expect(session.game.stats.score).toBeGreaterThan(80_000);
  });

  test("it uses a plugin's own action where that saves it", () => {
    const session = on(
      'broom',
      `actions: { sweep: {} }, clear(event) { event.rows = []; },
       input({ action, down }, { board }) {
         if (action === 'sweep' && down) for (let y = 0; y < 20; y++) board.removeRow(0);
       }`,
    );
    expect(run(session, 60, { strength: 2 }).result).toBeNull();
  });

  test('it does not discard pieces for ever', () => {
    const session = on(
      'discard',
      `actions: { skip: {} }, input({ action, down }, game) { if (action === 'skip' && down) game.piece = null; }`,
    );
    expect(run(session, 40).frame).toBeLessThan(40 * 30);
  });

  test.each([
    ['pushes the piece', `ready(_, game) { game.every(15, () => game.act('right')); }`],
    [
      'ignores quick taps',
      `input(event, { frame }) { if (event.action !== 'left' || !event.down) return; event.cancel = frame < next; if (!event.cancel) next = frame + 4; }`,
    ],
  ])('it still reaches its place where a plugin %s', (_, hooks) => {
    const picture = (session) => run(session, 25, { strength: 2 }).state.board.picture();
    expect(picture(on('bother', hooks, 'let next = 0;'))).toEqual(picture(open('guideline')));
  });

  test('a hint that fails is thrown when it plays alone, and done without in a room', () => {
    const variant = `guideline+${plugin('sulky', `hint() { throw new Error('no'); }`)}`;
    expect(() => run(open(variant), 3)).toThrow(/sulky/);
    expect(run(open(variant, 1, { inRoom: true }), 3).result).toBeNull();
  });

  test('it finds a goal that nothing leads towards', () => {
    const session = on('tower', `lock({ cells }, game) { if (cells.some(([, y]) => y >= 14)) game.end('won'); }`);
    expect(run(session, 40, { strength: 4 }).result?.outcome).toBe('won');
  });

  test('it walks round a wall in a game without pieces', () => {
    const session = pieceless(
      'maze',
      `actions: { up: {} },
       ready(_, { board }) { for (let row = 0; row < 7; row++) board.set(3, row, { color: '#888888' }); },
       input({ action, down }, game) {
         const step = { left: [-1, 0], right: [1, 0], up: [0, 1], softDrop: [0, -1] }[action];
         if (!step || !down || game.board.blocked(x + step[0], y + step[1])) return;
         [x, y] = [x + step[0], y + step[1]];
         game.overlay('you', [{ x, y, color: '#ff0000' }]);
         if (x === 7 && y === 0) game.end('won');
       }`,
      'let x = 0, y = 0;',
    );
    expect(run(session, 3).result?.outcome).toBe('won');
  });

  test("it follows a plugin's hint, which changes nothing in the game", () => {
    const session = on(
      'open-corner',
      'hint(event, { board }) { asked++; if (board.get(0, 0)) event.value -= 50; }, score(event) { event.points += asked; }',
      'let asked = 0;',
    );
    const replay = replayOf(run(session, 15));
    expect(session.state.board.get(0, 0)).toBeNull();
    expect(verifyReplay(sandbox(), replay).stats).toEqual(replay.claim.stats);
  });

  test('it plays into a fault, and does not shun the clear that causes it', () => {
    const session = on('brittle', `score({ rows }) { if (rows.length > 0) throw new Error('snap'); }`);
    expect(run(session, 40).result?.fault).toMatchObject({ plugin: 'brittle', reason: 'snap' });
  });
});

test('it solves a picture puzzle without losing a life', () => {
  const session = run(open('puzzles:first=2'), 4, { strength: 5 });
  expect(Object.fromEntries(session.state.display.fields)).toMatchObject({ Lives: 20 });
  session.tick(60);
  expect(session.state.display.fields.get('Puzzle')).toMatch(/^3\/10/);
});

test('one seed gives one game, and a manner gives another', () => {
  const logOf = (settings = {}) => run(open('guideline'), 20, settings).log.bytes;
  const manner = (seed: number) => ({ manner: { seed, mistakes: () => 0 } });
  expect(logOf()).toEqual(logOf());
  expect(logOf(manner(1))).toEqual(logOf(manner(1)));
  expect(logOf(manner(1))).not.toEqual(logOf(manner(2)));
});

test('thinking leaves no trace: nobody hears it, and the log holds only what was played', () => {
  const locks = [];
  const session = open('pairs', 1, { listener: (effect) => effect.type === 'lock' && locks.push(effect) });
  const replay = replayOf(run(session, 6));
  expect(locks).toHaveLength(6);
  expect(verifyReplay(sandbox(), replay).stats).toEqual(replay.claim.stats);
});

test('a bot that makes a mistake in every move soon loses', () => {
  const session = open('guideline');
  const bot = new Bot(session, { manner: { seed: 1, mistakes: () => 1 } });
  while (!session.result && session.frame < 3600) bot.step();
  expect(session.result?.outcome).toBe('lost');
});
