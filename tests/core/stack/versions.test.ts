import { expect, test } from 'vitest';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { parseVariant, printVariant } from '../../../core/stack/variant.ts';

const hashOf = (label: string) => Buffer.from(label.padEnd(32, '.')).toString('hex');
const at = (id: string, number: number) => `${id}@${hashOf(`${number}${id}`).slice(0, 8)}`;

function mod(id: string, number: number, use: string[] = [], pins: Record<string, number> = {}, more = {}) {
  const pinned = Object.fromEntries(Object.entries(pins).map(([name, n]) => [name, hashOf(`${n}${name}`)]));
  const manifest = { id, use: use.map((name) => [name, {}]), options: {}, origin: 'published', pins: pinned, ...more };
  return { hash: hashOf(`${number}${id}`), label: `${id}${number}`, manifest };
}

/** The last of each id is on offer. */
function stacked(variant: string, ...mods): string {
  const get = (name: string) => {
    const [id, version = ''] = name.split('@');
    return mods.findLast(({ manifest, hash }) => manifest.id === id && hash.startsWith(version));
  };
  return resolveVariant(variant, { get, idsLike: () => [] })
    .entries.map(({ plugin }) => plugin.label)
    .join(' ');
}

const LIBS = [mod('lib', 1), mod('lib', 2), mod('lib', 3)];
const [old, young] = [mod('old', 1, ['lib'], { lib: 1 }), mod('young', 1, ['lib'], { lib: 2 })];

test('a version is read from a name and written back, and a path may hold an "@"', () => {
  expect(printVariant(parseVariant('a + lib@0123ABCD:x=1+./me@home/b.ts'))).toBe('a+lib@0123abcd:x=1+./me@home/b.ts');
  for (const text of ['lib@0123abc', 'lib@', 'lib@1.2.0', `lib@${'0'.repeat(65)}`])
    expect(() => parseVariant(text)).toThrow('8 to 64 digits');
});

test('an id alone follows a pin, in either order, and else the offer', () => {
  expect(stacked('lib', ...LIBS)).toBe('lib3');
  for (const variant of ['old', 'old+lib', 'lib+old']) expect(stacked(variant, ...LIBS, old)).toBe('lib1 old1');
});

test('two pins that differ are refused, unless what is above them chooses', () => {
  expect(() => stacked('old+young', ...LIBS, old, young)).toThrow(/"old" needs lib@.*"young" needs lib@/);
  expect(() => stacked(`${at('lib', 1)}+${at('lib', 2)}`, ...LIBS)).toThrow('one version of "lib"');
  expect(stacked(`old+young+${at('lib', 2)}`, ...LIBS, old, young)).toBe('lib2 old1 young1');
  const both = mod('both', 1, ['old', 'young'], { old: 1, young: 1, lib: 3 });
  expect(stacked('both', ...LIBS, old, young, both)).toBe('lib3 old1 young1 both1');
});

test('the pins of a version that is not taken count for nothing', () => {
  const mods = [...LIBS, old, mod('old', 2, ['lib'], { lib: 2 }), mod('top', 1, ['old'], { old: 1, lib: 1 })];
  for (const variant of ['old+top', 'top+old']) expect(stacked(variant, ...mods)).toBe('lib1 old1 top1');
});

test('a base is pinned only where it is put underneath', () => {
  const games = [1, 2].map((n) => mod('game', n, [], {}, { playable: true }));
  const mode = mod('mode', 1, [], { game: 1 }, { playable: true, base: 'game' });
  expect(stacked('mode', ...games, mode)).toBe('game1 mode1');
  expect(stacked('game+mode', ...games, mode)).toBe('game2 mode1');
});

test("the host's plugin stands in for a pinned mod, but not for a version that is named", () => {
  const own = mod('lib', 9, [], {}, { origin: 'host' });
  expect(stacked('old', ...LIBS, own, old)).toBe('lib9 old1');
  const named = mod('named', 1, ['lib'], {}, { versions: { lib: at('lib', 1).slice(4) } });
  expect(stacked('named', ...LIBS, own, named)).toBe('lib1 named1');
  expect(() => stacked('named', own, named)).toThrow(`"named" needs ${at('lib', 1)}, and there is no such version`);
});
