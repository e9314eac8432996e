// The threads are stood in for, so that what is admitted does not depend on this machine.
import { expect, test } from 'vitest';
import { pin } from '../../../core/match/stacks.ts';
import { Measures } from '../../../host/http/work/measures.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { botAt } from '../../support/referee.ts';

const PAYER = { address: '', person: 'host' };

/** `botCost` gives what a bot of some skill is found to take. */
function serverWhere(botCost) {
  const loaded = resolveLocal('guideline');
  const tasks: string[] = [];
  const run = async (task: string, { skill }) => {
    tasks.push(task);
    return skill ? botCost(skill) : { cores: 0.001, seconds: 0.01, failed: false };
  };
  const parts = {
    threads: { run },
    library: { load: async () => loaded.entries.map(({ plugin }) => plugin) },
    hidden: { guard: (_, work) => work() },
    ledger: { for() {} },
  };
  const measures = new Measures(parts, 2);
  const admit = (count: number, bot) =>
    measures.admitRoom(
      [{ pace: null }, ...Array(count).fill(bot)].map((each) => ({ ...each, stack: pin(loaded) })),
      PAYER,
    );
  return { tasks, admit };
}

test('a room is refused by the level of its bots, and each level is measured once', async () => {
  const { admit, tasks } = serverWhere(({ strength }) => ({ cores: strength > 3 ? 0.1 : 0.02, seconds: 0.1 }));
  await admit(15, botAt(4));
  await admit(2, botAt(5));
  await expect(admit(15, botAt(5))).rejects.toMatchObject({
    code: 'too-heavy',
    message: expect.stringMatching(/they take 1\.55 cores.*lower levels/),
  });
  expect(tasks).toEqual(['measure', 'measureBot', 'measureBot']);
});

test('a room is refused if its bots would take too long over their first moves', async () => {
  const { admit } = serverWhere(() => ({ cores: 0.01, seconds: 1 }));
  await admit(8, { pace: 1 });
  await expect(admit(9, { pace: 1 })).rejects.toThrow('9 s over their first moves');
});

test('a room is refused if its bots would leave too little of the core to make up for their first moves', async () => {
  await serverWhere(() => ({ cores: 0.009, seconds: 0.01 })).admit(98, botAt(2));
  await serverWhere(() => ({ cores: 0.005, seconds: 0.06 })).admit(98, botAt(2));
  const both = serverWhere(() => ({ cores: 0.009, seconds: 0.06 })).admit(98, botAt(2));
  await expect(both).rejects.toMatchObject({ code: 'too-heavy' });
});
