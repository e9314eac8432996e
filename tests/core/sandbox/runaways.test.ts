import { openGame } from 'minosmith';
import { describe, expect, test } from 'vitest';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { needReference } from '../../support/needs.ts';

const PLACES = {
  'top level': { make: (code) => plugin('wild', '', `{ ${code} }`), hook: undefined, frame: undefined },
  hook: {
    make: (code) => plugin('wild', `tick(_, game) { if (game.frame === 3) { ${code} } }`),
    hook: 'tick',
    frame: 3,
  },
  timer: {
    make: (code) => plugin('wild', `setup(_, game) { game.after(5, () => { ${code} }); }`),
    hook: 'timer',
    frame: 5,
  },
};

const OWN = {
  'a regular expression that backtracks': `/(a+)+$/.test('a'.repeat(50) + '!')`,
  'a loop in a sort comparator that is caught': 'for (;;) try { [2, 1].sort(() => { for (;;); }); } catch {}',
  'a loop in a proxy trap': 'new Proxy({}, { get() { for (;;); } }).x',
  'copying a large buffer for ever': 'const a = new Uint8Array(4e6); for (;;) a.copyWithin(1, 0);',
  'a sparse lastIndexOf': '[].lastIndexOf.call({ length: 2 ** 53 - 1 }, 1)',
  'a huge buffer, caught': 'try { new ArrayBuffer(1e9); } catch {}',
  'a map that grows': 'const m = new Map(); for (let i = 0; ; i++) m.set(i, [i]);',
  'promises without end': 'const again = () => Promise.resolve().then(again); again();',
  'a long chain of proxies': 'let p = {}; for (let i = 0; i < 5e4; i++) p = new Proxy(p, {}); p.x;',
  'a deeply nested array, flattened': 'let a = []; for (let i = 0; i < 5e4; i++) a = [a]; a.flat(Infinity);',
  'a deeply nested regular expression': `new RegExp('(?:'.repeat(1e5) + ')'.repeat(1e5))`,
  'a thrown error whose message loops': `throw Object.defineProperty(new Error(), 'message', { get() { for (;;); } });`,
  'logging for ever': `for (;;) console.log('x'.repeat(1e5));`,
};

async function faultOf(path: string) {
  try {
    (await play(`guideline+${path}`, { log() {} })).tick(10);
  } catch (error) {
    return error.fault;
  }
}

async function expectStopped(name: string, code: string) {
  const neighbour = await play('guideline');
  for (const [place, { make, hook, frame }] of Object.entries(PLACES)) {
    const fault = await faultOf(make(code));
    expect([fault?.plugin, fault?.file, fault?.hook, fault?.frame], `${name}, in a ${place}`).toEqual([
      'wild',
      'wild.ts',
      hook,
      frame,
    ]);
  }
  const next = await play('guideline');
  for (const game of [neighbour, next])
    for (const action of ['rotateCw', 'hardDrop', 'left', 'hardDrop']) game.tap(action);
  expect(neighbour.stats.pieces).toBe(2);
  expect(neighbour.picture()).toEqual(next.picture());
}

describe('a runaway ends its own game, and no other', () => {
  test.each(Object.entries(OWN))('%s', expectStopped);

  test('each of the reference runaways', { timeout: 600_000 }, async (context) => {
    for (const { name, code } of JSON.parse(needReference(context, 'runaways.json'))) await expectStopped(name, code);
  });
});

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

test('work that fits each event but not the second ends at the same frame on every run', async () => {
  const path = plugin('greedy', 'tick() { for (let i = 0; i < 16; i++) Array(3e5).indexOf(1); }');
  const faults = [];
  for (let run = 0; run < 2; run++) {
    const game = await openGame(`guideline+${path}`);
    expect(() => game.tick(600)).toThrow(/over many events/);
    faults.push(game.stats.frames);
  }
  expect(faults[0]).toBeGreaterThan(1);
  expect(faults[1]).toBe(faults[0]);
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
