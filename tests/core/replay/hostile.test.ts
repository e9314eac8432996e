import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { isExpected } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { At, wrapBody, writeReplay } from '../../../core/replay/file.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { readLog, writeLog } from '../../../core/timeline/log.ts';
import { plugin } from '../../support/files.ts';
import { open, verifyFile } from './games.ts';

const FIELDS = `pieces: [{ id: 'x', shape: ['##'] }], options: { set: { default: [] } }, rules: { height: 3 }, receive(e, g) { g.send(e.message); }`;
const session = open(plugin('tiny', FIELDS));
session.tap('hardDrop');
session.tick(1000);
const replay = replayOf(session);
const file = writeReplay(replay);
const { log, ...header } = replay;
const DEEP = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;

/** A file whose checksums are right, whatever it holds. */
function forge(changes = {}, bytes = log) {
  const json = JSON.stringify({ ...header, ...changes }).replace('"DEEP"', DEEP);
  return wrapBody(deflateSync(Buffer.concat([Buffer.from(`${json}\n`), bytes])));
}

function expectVerdict(bytes) {
  try {
    expect(verifyFile(bytes).stats).toEqual(readReplay(bytes).claim.stats);
  } catch (error) {
    if (!isExpected(error)) throw error;
  }
}

test('the game behind these cases verifies, and has ended', () => {
  expect(verifyFile(forge()).result).toEqual({ outcome: 'lost', reason: 'lockedOut' });
});

test('a file cut at any length is said to be cut short', () => {
  for (let length = 0; length < file.length; length++)
    expect(() => readReplay(file.subarray(0, length))).toThrow('cut short');
});

test('a file with any byte flipped, or one added, is said to be altered', () => {
  for (let at = 0; at < file.length; at++) {
    const isVersion = at === At.version || at === At.version + 1;
    expect(() => readReplay(file.with(at, file[at] ^ (2 << (at % 7))))).toThrow(
      isVersion ? 'newer version' : 'altered',
    );
  }
  expect(() => readReplay(Buffer.concat([file, Buffer.of(0)]))).toThrow('altered');
});

const { claim, plugins, frames } = header;
const withSource = (text) => ({ plugins: [{ options: {}, source: { entry: 'a.js', files: { 'a.js': text } } }] });

test.each([
  ['newer rules', { rulesVersion: 2, handling: { future: 1 } }, 'newer version'],
  ['another score', { claim: { ...claim, stats: { ...claim.stats, score: 9 } } }, 'score is said to be 9 but is 0'],
  ['another ending', { claim: { ...claim, result: { outcome: 'won', reason: 'won' } } }, 'claims another result'],
  ['another board', { claim: { ...claim, picture: [] } }, 'final board differs'],
  ['another length', { frames: frames + 1 }, 'claims another result'],
  ['a fault that is not one', { claim: { ...claim, result: { ...claim.result, fault: { kind: {} } } } }, 'fault.kind'],
  ['another plugin', withSource(`export default { id: 'a' }`), 'do not match its hash'],
  ['a plugin that never ends', withSource('for (;;) {}'), 'took too long'],
  ['a plugin over the limit', withSource(' '.repeat(LIMITS.sourceBytes + 1)), '1 MB'],
  ['too many plugins', { plugins: Array(65).fill(plugins[0]) }, '64'],
  [
    'a bottomless option',
    { plugins: [{ ...plugins[0], options: { set: [{ id: 'x', shape: ['#'], own: 'DEEP' }] } }] },
    'nested too deeply',
  ],
  ['a negative setting', { handling: { das: -1 } }, 'handling.das'],
  ['too many frames', { frames: LIMITS.replayFrames + 1 }, '6 hours'],
])('a replay with %s is refused', (_, changes, message) => {
  expect(() => verifyFile(forge(changes))).toThrow(message);
});

test.each([
  ['after the end', { kind: 'key', action: 'left', down: true, time: 16 * frames + 1 }, 'inputs after its end'],
  ['after 6 hours', { kind: 'pause', time: 16 * (LIMITS.replayFrames + 1) }, '6 hours'],
  ['too large', { kind: 'message', plugin: 'tiny', sender: 1, message: 'x'.repeat(5000), time: 0 }, '4 KB'],
  ['impossible', { kind: 'arrange', position: { queue: ['y'] }, time: 0 }, /altered.*queue\[0\]/],
])('an input that is %s is refused', (_, entry, message) => {
  expect(() => verifyFile(forge({}, writeLog([...readLog(log), entry as never])))).toThrow(message);
});

test('a replay over 32 MB is neither written nor unpacked', () => {
  const huge = new Uint8Array(LIMITS.replayBytes + 1);
  expect(() => writeReplay({ ...replay, log: huge })).toThrow('32 MB');
  expect(() => readReplay(wrapBody(deflateSync(huge, { level: 1 })))).toThrow('32 MB');
});

function pathsIn(value, path = []) {
  const inner =
    typeof value === 'object' && value ? Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key])) : [];
  return path.length > 0 ? [path, ...inner] : inner;
}

const anyValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom('DEEP', '__proto__', -1, 0.5, 1e300, undefined, { toString: 1 }),
);

/** `value` with one part, at any depth, replaced. */
function mutated(value) {
  return fc.tuple(fc.constantFrom(...pathsIn(value)), anyValue).map(([path, part]) => {
    const copy = structuredClone(value);
    path.slice(0, -1).reduce((inside, key) => inside[key], copy)[path.at(-1)] = part;
    return copy;
  });
}

test('any header gets a verdict', () => {
  fc.assert(
    fc.property(mutated(header), (changed) => expectVerdict(forge(changed))),
    { numRuns: 400 },
  );
});

test('any input gets a verdict', () => {
  const position = {
    board: ['#.........'],
    cells: [{ x: 0, y: 1, cell: { color: '#888' } }],
    queue: ['x'],
    held: 'x',
    piece: {
      id: 'x',
      rotation: 0,
      cells: [
        [2, 2],
        [3, 2],
      ],
    },
  };
  const inputs = [
    { kind: 'arrange', position },
    { kind: 'message', plugin: 'tiny', sender: 1, message: [1] },
    { kind: 'handling', handling: header.handling },
    { kind: 'key', action: 'zap', down: true },
  ];
  fc.assert(
    fc.property(fc.oneof(...inputs.map(mutated)), (input) => {
      const json = Buffer.from(JSON.stringify(input).replace('"DEEP"', DEEP));
      const length = [(json.length & 0x7f) | 0x80, ((json.length >> 7) & 0x7f) | 0x80, json.length >> 14];
      expectVerdict(forge({}, Buffer.concat([Buffer.of(0, 0xff, ...length), json, log])));
    }),
    { numRuns: 150 },
  );
});

test('any log, body or packed body gets a verdict', () => {
  const keys = fc.uint8Array({ max: 15, maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(fc.oneof(keys, fc.uint8Array()), (bytes) => expectVerdict(forge({}, bytes))),
    { numRuns: 60 },
  );
  fc.assert(fc.property(fc.uint8Array(), (bytes) => expectVerdict(wrapBody(deflateSync(bytes)))));
  const packed = file.subarray(At.body);
  fc.assert(
    fc.property(fc.nat(packed.length - 1), fc.nat(255), (at, byte) => expectVerdict(wrapBody(packed.with(at, byte)))),
    { numRuns: 300 },
  );
});
