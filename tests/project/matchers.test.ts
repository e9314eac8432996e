import { expect, test } from 'vitest';

test('a bare regular expression in an expected object is refused', () => {
  expect(() => expect([{ said: 'yes' }]).toMatchObject([{ said: /no/ }])).toThrow('expect.stringMatching(/no/)');
});
