// A round sleeps while nothing is due.
import { expect, test, vi } from 'vitest';
import { Referee } from '../../../core/match/referee.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { Rounds } from '../../../host/rooms/rounds.ts';

/** A duel of people, just after its countdown. */
function duel() {
  const stack = resolveLocal('guideline+versus');
  const answers = [];
  const port = { receive: () => undefined, post: (answer) => answers.push(answer), running: new Int32Array(1) };
  const rounds = new Rounds(sandbox(), () => 0, port);
  let now = 0;
  function tick(...orders) {
    now += 20;
    rounds.run({ now, orders: orders.map((order) => [1, now, order]) });
    return { now, ...answers.at(-1) };
  }
  const seats = [0, 1].map(() => ({ stack, pace: null }));
  tick({ type: 'open', setup: { seed: 1, stack, seats }, payer: { address: '', person: '' } });
  while (now < 3100) tick();
  return tick;
}

test('a round in which nobody plays works only for its sketches, and does not count as behind', () => {
  const tick = duel();
  const advance = vi.spyOn(Referee.prototype, 'advance');
  for (let count = 0; count < 40; count++) {
    const { now, reached } = tick();
    expect(reached).toBe(now);
  }
  expect(advance.mock.calls.length).toBeGreaterThanOrEqual(5);
  expect(advance.mock.calls.length).toBeLessThanOrEqual(7);
  advance.mockRestore();
});

test('an order wakes it at once', () => {
  const tick = duel();
  for (const connection of [1, 2, 3]) {
    const { reports } = tick({ type: 'attach', connection, seat: null });
    expect(reports.filter(([, report]) => report.connection === connection)).toHaveLength(1);
  }
});
