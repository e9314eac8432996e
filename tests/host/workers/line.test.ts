import { expect, test } from 'vitest';
import { checkRoom, Line } from '../../../host/workers/line.ts';

test("a person's work on one topic goes in order, and holds back neither their other work nor anyone else's", async () => {
  const line = new Line();
  const [begun, ends] = [[], {}];
  const take = (person: string, topic: string, name: string) =>
    line.take(
      { address: 'home', person },
      topic,
      () =>
        new Promise((end) => {
          begun.push(name);
          ends[name] = end;
        }),
    );
  const first = take('a', 'heavy', 'a1');
  for (const each of [
    ['a', 'heavy', 'a2'],
    ['a', 'heavy', 'a3'],
    ['a', 'light', 'a4'],
    ['b', 'heavy', 'b1'],
  ])
    void take(...each);
  await expect.poll(() => begun).toEqual(['a1', 'a4', 'b1']);
  ends.a1('done');
  expect(await first).toBe('done');
  await expect.poll(() => begun).toEqual(['a1', 'a4', 'b1', 'a2']);
  expect(line.payers).toHaveLength(4);
});

test.each([
  [{ all: 9, address: 9, person: 9 }, true],
  [{ all: 10, address: 10, person: 1 }, false],
  [{ all: 10, address: 10, person: 0 }, true],
  [{ all: 20, address: 20, person: 0 }, false],
  [{ all: 50, address: 0, person: 0 }, true],
])('a line of 10 that holds %o takes one more: %s', (counts, takes) => {
  const taking = expect(() => checkRoom(counts, 10, 'do it'));
  (takes ? taking.not : taking).toThrow('too busy');
});
