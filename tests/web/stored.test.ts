import { expect, test } from 'vitest';
import { StoredItems } from '../../web/ui/scores/stored.ts';

function refuse(): never {
  throw new Error('Refused');
}

test('a record that no longer fits in storage hides its older copy, and both are removed together', () => {
  const storage = Object.create({
    getItem: (key) => storage[key],
    setItem: refuse,
    removeItem: (key) => delete storage[key],
  });
  storage['level:a'] = '{"version":1,"level":1}';
  const items = new StoredItems(
    'level:',
    () => true,
    () => storage,
  );
  expect(items.put('a', { level: 2 })).toBe(false);
  expect(items.all()).toEqual([{ level: 2 }]);
  items.remove('a');
  expect(items.all()).toEqual([]);
});

test('where storage is forbidden, a record can be removed twice', () => {
  const items = new StoredItems('level:', () => true, refuse);
  items.put('a', { level: 1 });
  items.remove('a');
  items.remove('a');
  expect(items.all()).toEqual([]);
});
