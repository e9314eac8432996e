import { expect, test, vi } from 'vitest';
import { remembered } from '../../../host/http/library/remembered.ts';

test('an answer is kept until a plugin that it looked up comes, changes or goes', () => {
  const known = new Map([['a', { version: 1 }]]);
  const work = vi.fn((variant: string, lookup) => variant.split('+').map((id) => lookup.get(id)?.version));
  const versions = remembered(work);
  expect(versions('a+b', known)).toEqual([1, undefined]);
  known.set('other', { version: 1 });
  expect(versions('a+b', known)).toEqual([1, undefined]);
  expect(work).toHaveBeenCalledOnce();
  known.set('b', { version: 1 });
  expect(versions('a+b', known)).toEqual([1, 1]);
  known.set('a', { version: 2 });
  expect(versions('a+b', known)).toEqual([2, 1]);
  known.delete('b');
  expect(versions('a+b', known)).toEqual([2, undefined]);
  expect(versions('a+b', new Map())).toEqual([undefined, undefined]);
});
