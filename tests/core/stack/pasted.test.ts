import { expect, test } from 'vitest';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';

const VARIANT = 'guideline+sprint:lines=20';

test.each([
  `http://127.0.0.1:4747/?v=${VARIANT}`,
  ` https://example.com/blocks/?screen=practice&v=${encodeURIComponent(VARIANT)}#top\n`,
  `localhost:4747/?variant=${VARIANT}`,
  `./?v=${VARIANT}`,
])('the address %j stands for its variant', (address) => {
  const { variant, hash } = resolveLocal(address);
  expect([variant, hash]).toEqual([VARIANT, resolveLocal(VARIANT).hash]);
});

test("a mod's page stands for the mod, and an address with no variant says so", () => {
  expect(resolveLocal('https://example.com/mod?id=nes').variant).toBe('nes');
  expect(() => resolveLocal('https://example.com/?room=abc')).toThrow('names no variant');
});

test('a switch or a choice may be written in any case, and an option may hold an address', () => {
  const options = "on: { default: true }, way: { default: 'up', choices: ['up', 'downHill'] }, text: { default: '' }";
  const path = plugin('odd', `options: { ${options} }`);
  const { entries } = resolveLocal(`guideline+${path}:on=FALSE,way=DOWNHILL,text="http://a/?v=b"`);
  expect(entries.at(-1)?.options).toEqual({ on: false, way: 'downHill', text: 'http://a/?v=b' });
});
