import { expect, test } from 'vitest';
import { auditPlugin } from '../../../core/audit/audit.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { sandbox } from '../../../host/package.ts';
import { shippedCatalogue } from '../../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../../host/plugins/files.ts';
import { plugin } from '../../support/files.ts';

/** Its clock counts frames. */
function audit(fields: string) {
  let clock = 0;
  const settings = { base: 'guideline', now: () => clock++, maxMs: 1000 };
  return auditPlugin(sandbox(), shippedCatalogue().plugins, loadPlugin(plugin('mine', fields)), settings);
}

test('a stack without match hooks plays no round', () => {
  expect(audit('settled() {}')).toMatchObject({ ok: true, rounds: [] });
});

test('rounds try every match hook and what it tells the boards, and what goes to the match does not come back', () => {
  const result = audit(`
    settled(_, game) { game.send('up', 'match'); },
    receive({ message }) { if (message !== 'down') throw new Error(message); },
    match: {
      start(_, match) { match.every(30, () => {}); },
      route({ from }, match) { match.tell(from, 'down'); },
      ended() {},
      judge() {},
    }`);
  expect(result.error).toBeNull();
  expect(result.rounds.map(({ seats, winners }) => [seats, winners !== null])).toEqual([
    [2, true],
    [4, true],
    [3, true],
  ]);
  const called = result.hooks.filter(({ plugin, calls }) => plugin === 'mine' && calls > 0).map(({ hook }) => hook);
  expect(called.sort().join(' ')).toBe('match.ended match.judge match.route match.start match.timer receive settled');
});

test.each([
  ['throws at the start', 'match.start', 'start() {\nthrow new Error("no");\n}', 'no'],
  ['throws', 'match.ended', 'ended() {\nthrow new Error("no");\n}', 'no'],
  ['never ends', 'match.judge', 'judge() {\nfor (;;) {}\n}', 'took too long'],
  ['names no seat', 'match.judge', 'judge(event) {\nevent.winners = [9];\n}', 'event.winners'],
  ['returns a value', 'match.judge', 'judge() {\nreturn [0];\n}', 'returns nothing'],
])('a match hook that %s fails at its own line', (_, hook, code, words) => {
  const result = audit(`match: { ${code} }`);
  expect(result).toMatchObject({ ok: false, replay: null, fault: { plugin: 'mine', hook, line: 3 } });
  expect(result.error).toContain(words);
});

test("a board that fails only in a round leaves that seat's replay", () => {
  const result = audit(`receive() { throw new Error('no'); }, match: { start(_, match) { match.tell(1, 0); } }`);
  expect(result.fault).toMatchObject({ hook: 'receive' });
  expect(readReplay(result.replay).seating).toEqual({ seat: 1, seats: 2 });
});

test('a round that the referee would stop fails', () => {
  const flood = `match.every(1, () => match.tell('all', 'x'.repeat(4000)))`;
  expect(audit(`receive() {}, match: { start(_, match) { ${flood}; } }`).error).toContain('faster than the limit');
});

test('rules may refuse some numbers of players, but cannot always put everyone on one team', () => {
  const picky = audit(`setup(_, game) { if (game.seats === 3) game.refuse('Not three.'); }, match: { start() {} }`);
  expect([picky.error, picky.rounds.length]).toEqual([null, 2]);
  expect(picky.notes.join()).toContain('Not three.');
  expect(audit('setup(_, game) { game.stats.team = 1; }, match: { start() {} }').code).toBe('one-team');
});

test('a shipped match plugin passes', () => {
  expect(audit("use: ['royale', 'items']").error).toBeNull();
});
