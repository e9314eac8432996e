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
  expect(notes).toEqual(['Some games were cut short, as they ran slowly.']);
});
