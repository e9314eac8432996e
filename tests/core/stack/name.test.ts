import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesOf } from '../../../core/stack/name.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { shippedCatalogue } from '../../../host/plugins/catalogue.ts';

const { plugins: shipped } = shippedCatalogue();
const nameOf = (variant: string, known = shipped) => namesOf(resolveVariant(variant, known).entries, known)[0];

test.each([
  ['guideline+ultra+sprint', 'sprint'],
  ['guideline+sprint:lines=40', 'sprint'],
  ['guideline + sprint:lines=20.0', 'sprint:lines=20'],
  ['tetrominoes+bag+srs+guideline+guideline', 'guideline'],
  ['guideline+trominoes+pentominoes', 'guideline+pentominoes'],
  ['pentominoes+sprint', 'guideline+pentominoes+sprint'],
  ['versus', 'guideline+versus'],
  ['nes+ultra+sprint', 'nes+sprint'],
  ['pentominoes+guideline+pentominoes', 'pentominoes+guideline+pentominoes'],
])('%s is called %s', (typed, name) => {
  expect(nameOf(typed)).toBe(name);
});

function expectNamed(variant: string, known): void {
  let stack: ReturnType<typeof resolveVariant>;
  try {
    stack = resolveVariant(variant, known);
  } catch {
    return;
  }
  const names = namesOf(stack.entries, known);
  expect(names).not.toEqual([]);
  for (const name of names) expect(resolveVariant(name, known).hash).toBe(stack.hash);
}

test('any stack of the shipped plugins has a name that resolves to it', () => {
  const stackable = [...shipped.values()].filter(({ manifest }) => !manifest.skin);
  const parts = stackable.flatMap(({ manifest: { id, options } }) => [
    id,
    ...Object.entries(options).flatMap(([name, option]) => ('max' in option ? `${id}:${name}=${option.max}` : [])),
  ]);
  const variant = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(variant, (each) => expectNamed(each.join('+'), shipped)),
    { numRuns: 500 },
  );
});

test("an option that a later plugin's use sets is named last", () => {
  const plugin = (id: string, use = []) => {
    const options = { size: { default: 1, min: 0, max: 9 } };
    return [id, { hash: id, manifest: { id, use, options, playable: false, base: null, role: null, ranking: null } }];
  };
  const known = new Map([plugin('a'), plugin('b'), plugin('c', [['a', { size: 2 }]]), plugin('d')] as never);
  expect(nameOf('a:size=3+b+c+d', known as never)).toBe('a+b+c+d');
  expect(nameOf('a+b+c+a:size=3+d', known as never)).toBe('a+b+c+d+a:size=3');
});
