import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../../core/errors.ts';
import { parseVariant, printVariant } from '../../../core/stack/variant.ts';

test.each([
  [
    'guideline+sprint:lines=20,hold=false',
    [
      ['guideline', {}],
      ['sprint', { lines: '20', hold: 'false' }],
    ],
  ],
  [
    'a+./b.ts:r=2+/c/d.js+../e',
    [
      ['a', {}],
      ['./b.ts', { r: '2' }],
      ['/c/d.js', {}],
      ['../e', {}],
    ],
  ],
  [
    'C:\\mods\\a.ts:r=2+D:/b.ts+c',
    [
      ['C:\\mods\\a.ts', { r: '2' }],
      ['D:/b.ts', {}],
      ['c', {}],
    ],
  ],
  [
    './my mods/a+b/c.ts+d',
    [
      ['./my mods/a+b/c.ts', {}],
      ['d', {}],
    ],
  ],
  [
    ' a + b:text="x+y,z",list=[{"id":"]"}]',
    [
      ['a', {}],
      ['b', { text: 'x+y,z', list: [{ id: ']' }] }],
    ],
  ],
])('%s is read', (text, parts) => {
  expect(parseVariant(text).map(({ name, options }) => [name, options])).toEqual(parts);
});

test.each([
  ['', 'name of a plugin'],
  ['a++b', 'name of a plugin'],
  ['a:', 'name of an option'],
  ['a:b', 'no value'],
  ['a:b=[1', 'JSON'],
  ['a:b="c"d', 'stray'],
])('"%s" is refused', (text, message) => {
  expect(() => parseVariant(text)).toThrow(message);
});

test('what is printed is read back', () => {
  const name = fc.oneof(
    fc.stringMatching(/^[a-z\d-]{1,8}$/),
    fc.stringMatching(/^(\.\/|\/|\.\.\/|C:\\)[a-z/ ]{0,6}[a-z]\.ts$/),
  );
  const value = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.array(fc.dictionary(fc.constant('id'), fc.string())),
  );
  const part = fc.record({ name, options: fc.dictionary(fc.stringMatching(/^[a-z]\w{0,5}$/), value) });
  fc.assert(
    fc.property(fc.array(part, { minLength: 1 }), (parts) => {
      expect(parseVariant(printVariant(parts))).toEqual(parts);
    }),
  );
});

test('any text is read or refused', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'ab+:,=[]"\\./ ') }), (text) => {
      try {
        parseVariant(text);
      } catch (error) {
        expect(error).toBeInstanceOf(Refusal);
      }
    }),
    { numRuns: 2000 },
  );
});
