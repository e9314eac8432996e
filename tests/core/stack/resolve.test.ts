import { describe, expect, test } from 'vitest';
import { checkManifest } from '../../../core/stack/manifest.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { hashText } from '../../../core/stack/source.ts';
import { probe, speaker } from '../engine/probe.ts';

const options = {
  lines: { default: 40, min: 1, max: 999, step: 10 },
  rate: { default: 0.5, min: 0, max: 1 },
  hold: { default: true },
  side: { default: 'left', choices: ['left', 'right'] },
  word: { default: '' },
  set: { default: [{ id: 'x', shape: ['#'] }] },
};
const catalogue = new Map(
  [
    { id: 'shared' },
    { id: 'helper' },
    { id: 'tuned', options },
    { id: 'old', role: 'rotation', use: ['helper', 'shared'], ranking: { by: [['lines', 'high']] } },
    { id: 'new', role: 'rotation' },
    { id: 'game', playable: true, use: ['old', 'shared', ['tuned', { lines: 20, hold: false }]] },
    { id: 'other', playable: true },
    { id: 'race', playable: true, base: 'game', ranking: { by: [['frames', 'low']], winnersOnly: true } },
    { id: 'loop', use: ['loop'] },
    ...Array.from({ length: 65 }, (_, n) => ({ id: `p${n}` })),
  ].map((fields) => [fields.id, { hash: hashText(fields.id), manifest: checkManifest(fields, () => undefined) }]),
);
const resolve = (variant) => resolveVariant(variant, catalogue);
const valuesIn = (variant) => resolve(variant).entries.find(({ plugin }) => plugin.manifest.id === 'tuned').options;

test.each([
  ['game', 'helper shared old tuned game'],
  ['tuned+game+shared', 'tuned helper shared old game'],
  ['game+new', 'shared tuned game new'],
  ['new+game', 'helper shared old tuned game'],
  ['game+new+old', 'helper shared old tuned game'],
  ['helper+game+new', 'helper shared tuned game new'],
  ['race', 'helper shared old tuned game race'],
  ['other+race', 'other race'],
])('%s stacks as %s', (variant, ids) => {
  expect(
    resolve(variant)
      .entries.map(({ plugin }) => plugin.manifest.id)
      .join(' '),
  ).toBe(ids);
});

test('the last ranking decides, and the default is the highest score', () => {
  expect(['other', 'game', 'game+race'].map((variant) => resolve(variant).ranking.by[0])).toEqual([
    ['score', 'high'],
    ['lines', 'high'],
    ['frames', 'low'],
  ]);
});

test('the hash covers plugins and values, and not how they were spelt', () => {
  const hash = (variant) => resolve(variant).hash;
  expect(hash('game+tuned:rate=.5,lines=20')).toBe(hash('game'));
  expect(new Set(['game', 'game+tuned:rate=1', 'game+new', 'game+p1+p2', 'game+p2+p1'].map(hash)).size).toBe(5);
});

test.each([
  ['gaem', 'Did you mean "game"?'],
  ['constructor', 'no plugin named'],
  ['loop', 'loop uses loop'],
  ['./a.ts', 'not by a path'],
  ['shared:a=1', 'has no options'],
  ['tuned:lnies=1', 'Did you mean "lines"?'],
  [Array.from({ length: 65 }, (_, n) => `p${n}`).join('+'), 'at most 64 plugins'],
])('%s is refused', (variant, message) => {
  expect(() => resolve(variant)).toThrow(message);
});

describe('options', () => {
  test('the last value given wins', () => {
    expect(valuesIn('game+tuned:lines=30')).toMatchObject({ lines: 30, hold: false, rate: 0.5 });
    expect(valuesIn('tuned:lines=30+game')).toMatchObject({ lines: 20 });
  });

  test('a step counts from min or from the default, and max is always allowed', () => {
    for (const lines of [1, 11, 50, 999]) expect(valuesIn(`tuned:lines=${lines}`).lines).toBe(lines);
  });

  test.each([
    'lines=45',
    'lines=',
    'lines=0',
    'rate=NaN',
    'rate=1e99',
    'hold=yes',
    'side=up',
    'set=3',
    'set=[{"id":"x"}]',
  ])('%s is refused by name', (setting) => {
    expect(() => resolve(`tuned:${setting}`)).toThrow(`"${setting.split('=')[0]}" of "tuned"`);
  });

  test('an endless numeral or a bottomless list is refused', () => {
    expect(() => resolve(`tuned:rate=${'1'.repeat(900_000)}x`)).toThrow('Option "rate"');
    expect(() =>
      resolve(`tuned:set=[{"id":"x","shape":["#"],"own":${'['.repeat(50_000)}${']'.repeat(50_000)}}]`),
    ).toThrow('nested too deeply');
  });

  test('each kind reaches the plugin with its type', async () => {
    const path = speaker('tuned', `options: ${JSON.stringify(options)}, setup(e, g) { say(g.options); }`);
    const game = await probe('', {
      after: `${path}:lines=20,hold=false,side=right,word=12,set=[{"id":"y","shape":["##"]}]`,
    });
    expect(game.said).toEqual([
      { lines: 20, rate: 0.5, hold: false, side: 'right', word: '12', set: [{ id: 'y', shape: ['##'] }] },
    ]);
  });
});

test('a path plugin shadows a known one with its id', async () => {
  const game = await probe('', {
    base: 'guideline',
    after: speaker('bag', `role: 'randomizer', deal(e) { e.piece = { id: 'S' }; }`),
  });
  expect(new Set(game.queue)).toEqual(new Set(['S']));
});
