import { expect, onTestFinished, test, vi } from 'vitest';
import { Background } from '../../../host/workers/background.ts';

test('an owner with many slow tasks gets no more time than one with a single quick task', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const background = new Background(async () => false);
  onTestFinished(() => background.close());
  const order: string[] = [];
  const work = async (owner: string, task: string, ms: number, turns: number) => {
    for (let turn = 0; turn < turns; turn++) {
      await background.take({ lane: 'mods', owner, task }, async () => {
        now += ms;
        order.push(owner);
      });
    }
  };
  await Promise.all([...[...'abcde'].map((task) => work('greedy', task, 100, 4)), work('modest', 'a', 10, 20)]);
  expect(order.slice(0, order.lastIndexOf('modest')).filter((owner) => owner === 'greedy')).toHaveLength(2);
});

test("a mod's turn that never ends does not hold up the host's", async () => {
  const background = new Background(async () => false);
  onTestFinished(() => background.close());
  void background.take({ lane: 'mods', owner: 'a', task: 'a' }, () => new Promise(() => {}));
  expect(await background.take({ lane: 'host', owner: '', task: 'a' }, async () => 'done')).toBe('done');
});
