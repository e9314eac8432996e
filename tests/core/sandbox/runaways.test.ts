import { expect, test } from 'vitest';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { PLAIN_RUNAWAYS } from '../../support/runaways.ts';
import { expectStopped, faultOf } from './stopped.ts';

test.each(Object.entries(PLAIN_RUNAWAYS))('%s ends its own game, and no other', expectStopped);

test('a plain loop is reported at its own line', async () => {
  const path = plugin('stuck', 'lock() {\n  let turns = 0;\n  while (turns >= 0) { turns = Math.abs(turns); }\n}');
  const game = await play(`guideline+${path}`);
  expect(() => game.tap('hardDrop')).toThrow(/^stuck\.ts:4 in plugin "stuck", hook "lock", frame 0: it took too long/);
  expect(game.result).toEqual({ outcome: 'lost', reason: 'fault' });
});

test.for([
  'for (;;) {}←',
  'const a = 1;\n\nwhile (true) {←\n}',
  'let i = 0;\nString(i);\nwhile (i < 1) {←\n}',
  'const a = [\n  { b: 1 },\n];\nfunction f() {\n  for (const b of a) String(b);\n}\ndo {} while (true);←',
  'function f() {\n  const a = 1;\n  for (;;);←\n}\nf();',
  'for (const a of [1, 2]) {\n  String(a);\n  for (;;);←\n}',
  'String(1);\nfor (;;);←\nfor (const a of [1, 2]) String(a);',
])('a loop with nothing in it to blame is reported at its own line: %j', async (marked) => {
  const line = marked.split('\n').findIndex((each) => each.endsWith('←')) + 2;
  expect(await faultOf(plugin('stuck', '', `${marked.replace('←', '')}\n`))).toMatchObject({ kind: 'time', line });
});

test('a trap, which has no stack, is reported at the line of its hook', async () => {
  const game = await play(`guideline+${plugin('stuck', '\nlock() {\n  Array(1e9).indexOf(1);\n}')}`);
  expect(() => game.tap('hardDrop')).toThrow(/^stuck\.ts:3 in plugin "stuck", hook "lock"/);
});

test('memory that leaks slowly runs out at the same frame on every run', async () => {
  const path = plugin('leaky', 'tick() { kept.push(new Array(1000).fill(0)); }', 'const kept = [];');
  const frames = [];
  for (let run = 0; run < 2; run++) {
    const game = await play(
      `guideline+${plugin('still', 'rules: { gravity: 0 }, setup(_, g) { g.setRules({ gravity: 0 }); }')}+${path}`,
    );
    expect(() => game.tick(10_000)).toThrow(/out of memory/);
    frames.push(game.stats.frames);
  }
  expect(frames[0]).toBeGreaterThan(500);
  expect(frames[1]).toBe(frames[0]);
});
