import { expect, test } from 'vitest';
import { auditPlugin } from '../../../core/audit/audit.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { shippedCatalogue } from '../../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../../host/plugins/files.ts';
import { plugin } from '../../support/files.ts';

function audit(fields: string, top = '', settings = {}) {
  const loaded = loadPlugin(plugin('mine', fields, top));
  return auditPlugin(sandbox(), shippedCatalogue().plugins, loaded, { base: 'guideline', ...settings });
}

/** A clock that counts frames, and allows a thousand. */
function hurried() {
  let clock = 0;
  return { now: () => clock++, maxMs: 1000 };
}

test('a sound modifier is played on the base by every kind of player, and comes back as plain data', () => {
  const result = audit('score(event) { event.points += 1; }, receive() {}');
  expect(result).toMatchObject({ ok: true, error: null, replay: null, variant: 'guideline+mine', pieces: [] });
  expect(new Set(result.games.map(({ player }) => player))).toEqual(new Set(['bot', 'random', 'mixed', 'idle']));
  expect(result.games[0].lines).toBeGreaterThan(50);
  const own = result.hooks.filter((cost) => cost.plugin === 'mine');
  expect(own.map(({ hook, calls }) => [hook, calls > 0])).toEqual([
    ['score', true],
    ['receive', false],
  ]);
  expect(structuredClone(result)).toEqual(result);
});

test('a dearer hook has a larger share of the budget', () => {
  const { hooks } = audit('lock() { for (let i = 0; i < 2000; i++); }, settled() {}', '', hurried());
  const [lock, settled] = hooks.filter((cost) => cost.plugin === 'mine');
  expect(lock.peak).toBeGreaterThan(10 * settled.peak);
  expect(lock.sustained).toBeGreaterThan(10 * settled.sustained);
  expect(lock.peak).toBeLessThan(1);
});

test('the pieces that a plugin adds are drawn in every orientation, in one frame', () => {
  const { pieces } = audit(`pieces: [{ id: 'Hook', shape: ['#.', '##'] }]`, '', hurried());
  expect(pieces.map(({ id, states }) => [id, ...states.map((rows) => rows.join('/'))])).toEqual([
    ['Hook', '#./##', '##/#.', '##/.#', '.#/##'],
  ]);
});

test.each([
  ['setup', 'setup() { boom(); }'],
  ['clear', 'clear(event, game) { if (game.stats.lines > 30) boom(); }'],
  ['input', `actions: { zap: { label: 'Zap', key: 'KeyB' } }, input(event) { if (event.action === 'zap') boom(); }`],
  ['rotate', 'rotate(event) { if (event.turn === 2 && event.from.rotation === 3) boom(); }'],
  ['topOut', 'topOut() { boom(); }'],
  ['receive', 'lock(event, game) { game.send(1); }, receive() { boom(); }'],
  ['tick', 'tick(event, game) { while (game.frame === 90); }'],
])('a fault in %s is found, with a replay that ends in it', (hook, fields) => {
  const { ok, error, fault, replay } = audit(fields);
  expect(ok).toBe(false);
  expect(error).toContain(`mine.ts:2 in plugin "mine", hook "${hook}"`);
  expect(verifyReplay(sandbox(), readReplay(replay)).result.fault).toEqual(fault);
});

test('a plugin that brings a game is not stacked on the base', () => {
  expect(audit(`use: ['triples']`, '', hurried())).toMatchObject({ ok: true, variant: 'mine' });
  expect(audit('playable: true').error).toMatch(/^mine\.ts:2 .*has no pieces/);
});

test('a plugin that refuses the base is played on a game that it accepts', () => {
  const result = audit(
    `ready(event, game) { if (game.pieces.length !== 2) game.refuse('Two pieces only.'); }`,
    '',
    hurried(),
  );
  expect(result).toMatchObject({ ok: true, variant: 'triples+mine' });
  expect(result.notes[0]).toMatch(/triples, not guideline.*Two pieces only/);
});

test('a plugin that refuses every game fails, and is told how to name one', () => {
  expect(audit(`ready(event, game) { game.refuse('Never.'); }`).error).toMatch(/mine\.ts:2 .*Never\..*"base"/);
});

test('games stop when their time is up', () => {
  const { ok, games, notes } = audit('', '', hurried());
  expect(ok).toBe(true);
  expect(games.reduce((sum, { frames }) => sum + frames, 0)).toBeLessThanOrEqual(1000);
  expect(notes).toEqual([expect.stringContaining('Some games were cut short, as they ran slowly.')]);
});

test('a game that is cut short names the hook that made it slow', () => {
  const { notes } = audit('tick() { for (let i = 0; i < 2000; i++); }', '', hurried());
  expect(notes[0]).toMatch(/stopped at \d+ pieces?\. The dearest hook is "tick" of "mine", with \d+%/);
});

test.each([
  ['deal(event) { event.piece = null; }', 'no piece is ever played'],
  ['setup(_, game) { game.setRules({ autoSpawn: false }); }', 'no key changes anything'],
  ["ready(_, game) { game.end('lost', 'early'); }", 'it is lost at once (early)'],
  ["ready(_, game) { game.after(2, () => game.end('lost', 'early')); }", 'whatever is pressed (early)'],
  ['deal(event) { event.piece = null; }, receive() {}', 'no piece is ever played'],
])('a game with %s never starts', (fields, words) => {
  const { code, error } = audit(fields);
  expect(code).toBe('never-starts');
  expect(error).toMatch(/^mine\.ts:2 /);
  expect(error).toContain(words);
});

test('a game that may be waiting for a rival is warned once, and passes', () => {
  const { ok, notes } = audit(`rules: { autoSpawn: false }, options: { loud: { default: true } },
    receive(_, game) { game.setRules({ autoSpawn: true }); }`);
  expect(ok).toBe(true);
  expect(notes).toEqual([expect.stringMatching(/^Warning: .*no rival\. The game never starts/)]);
});

test('an option that leaves the game waiting for good is warned of, and a long wait is not', () => {
  const { notes } = audit(`rules: { autoSpawn: false }, options: { wait: { default: 1, min: 0, max: 900 } },
    tick(_, game) { if (game.frame > 0 && game.frame === game.options.wait) game.setRules({ autoSpawn: true }); }`);
  expect(notes).toEqual([expect.stringContaining('mine:wait=0 breaks the game. The game never starts')]);
});

test('a game in which nothing pays is warned of its ranking by score', () => {
  const { notes } = audit("playable: true, use: ['tetrominoes', 'bag'],", '', { ...hurried(), maxMs: 3000 });
  expect(notes.join()).toMatch(/the ranking is by "score", which no game ever set[^?]*Set it in game\.stats/);
});

test('a game without pieces has started if a key changes it', () => {
  const taps = 'input(event, game) { if (event.down) game.stats.score++; },';
  expect(audit(`rules: { autoSpawn: false }, ${taps}`).error).toBeNull();
});

test('its author is warned of an unset ranking, an idle hook and an option that breaks at an end', () => {
  const { ok, notes } = audit(`ranking: { by: [['gems', 'high'], ['lines', 'high']], winnersOnly: false },
    options: { width: { default: 10, min: 1, max: 12 }, luck: { default: 1, min: 0, max: 2 } },
    setup(_, game) { game.setRules({ width: game.options.width }); game.stats.gem = 0; },
    score(event, game) { if (game.options.luck === 2) event.points = NaN; },
    choose() {}`);
  expect(ok).toBe(true);
  expect(notes).toEqual([
    expect.stringMatching(/^Warning: mine\.ts:2: the ranking is by "gems", which no game ever set.*"gem"\?/),
    expect.stringMatching(/^Warning: mine\.ts:6: hook "choose" never fired/),
    expect.stringMatching(/^Warning: mine\.ts:3: mine:width=1 breaks the game/),
    expect.stringMatching(/^Warning: mine\.ts:3: mine:luck=2 breaks the game.*NaN/),
  ]);
});
