import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../core/engine/rules.ts';
import { controlsOf } from '../../web/input/keymap.ts';
import { readSettingsFile } from '../../web/settings/file.ts';
import { DEFAULT_SETTINGS, readSettings, writeSettings } from '../../web/settings/format.ts';
import { addressOf, readQuery } from '../../web/ui/address.ts';

test('settings of version 1 are read whole, and written back the same', () => {
  const text = readFileSync(new URL('../fixtures/settings-1.json', import.meta.url), 'utf8');
  const { settings, problems } = readSettings(text);
  expect(problems).toEqual([]);
  expect(JSON.parse(writeSettings(settings))).toMatchObject(JSON.parse(text));
});

test('whatever is stored gives settings that read back without a problem', () => {
  const parts = fc.dictionary(fc.constantFrom(...Object.keys(DEFAULT_SETTINGS)), fc.jsonValue());
  const texts = fc.oneof(
    fc.string(),
    parts.map((given) => JSON.stringify({ version: 1, ...given })),
  );
  fc.assert(
    fc.property(texts, (text) => {
      expect(readSettings(writeSettings(readSettings(text).settings)).problems).toEqual([]);
    }),
  );
});

test("a plugin's action takes a key only from an action that has another", () => {
  const actions = { a: { label: 'A', key: 'KeyX' }, b: { label: 'B', key: 'Space' }, c: { label: 'C', key: 'KeyX' } };
  const controls = controlsOf(DEFAULT_SETTINGS.bindings, { rules: DEFAULT_RULES, actions });
  const keys = Object.fromEntries(controls.map(({ action, codes }) => [action, codes[0]]));
  expect(keys).toMatchObject({ rotateCw: 'ArrowUp', hardDrop: 'Space', a: 'KeyX', b: 'Digit1', c: 'Digit2' });
});

test.each(['{"name":"x","version":1}', '{"version":1}', '{"name":"x","version":3}', '[]', 'null', '{'])(
  'the file %s is not taken for settings',
  (text) => {
    expect(readSettingsFile(text).problems).toEqual([expect.stringContaining('not Minosmith’s')]);
  },
);

test('a file with only some settings is read', () => {
  const { settings, problems } = readSettingsFile('{"version":1,"handling":{"heldSoftDrop":"off"}}');
  expect([settings.handling.heldSoftDrop, problems]).toEqual(['off', []]);
});

test('any variant survives the address bar, with its plus signs readable', () => {
  expect(addressOf({ v: 'a+b:c=1,d=2', bot: '' })).toBe('./?v=a+b:c=1,d=2&bot');
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (v) => {
      expect(readQuery(new URL(addressOf({ v }), 'http://localhost').search).v).toBe(v);
    }),
  );
});

test.each([
  [{ volume: 0 }, 0],
  [{ volume: 15 }, 15],
  [{ volume: 100 }, 40],
  [{ volume: 0, musicVolume: 70 }, 70],
])('the settings %j give music a volume of %i', (given, expected) => {
  expect(readSettings(JSON.stringify({ version: 1, ...given })).settings.musicVolume).toBe(expected);
});
