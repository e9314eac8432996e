import { afterAll, expect, test } from 'vitest';
import { tryChallenge } from '../../../host/workers/try-challenge.ts';
import { countSeeds } from '../../support/counted-seeds.ts';
import { pluginText } from '../../support/files.ts';
import { quickGame, testSite } from '../../support/server.ts';

const site = await testSite(
  {},
  {
    'quick.ts': quickGame('quick'),
    'endless.ts': pluginText('endless', `playable: true, rules: { autoSpawn: false },`),
    'idle.ts': pluginText('idle', ''),
    'broken.ts': pluginText('broken', `settled(_, game) { if (game.frame > 700) throw new Error('No.'); },`),
  },
);
afterAll(() => site.close());
const client = site.visitor();

test.each([
  ['playable', 'sprint+four-wide', 'sprint'],
  ['plain', 'sprint:lines=10+idle', 'sprint:lines=10'],
  ['unplayable', 'sprint+broken', 'sprint'],
  ['unplayable', 'quick', 'quick'],
  ['unplayable', 'endless', 'endless'],
])('the bot finds that it is %s: %s', async (finding, variant, plain) => {
  const trial = { stack: await client.stack(variant), seed: 1, plain: await client.stack(plain) };
  const steps = tryChallenge(trial, { fuel: 0 });
  let step = steps.next();
  while (!step.done) step = steps.next();
  expect(step.value).toBe(finding);
});

test('with no list, the server finds a game among its own plugins, and keeps it', async () => {
  countSeeds();
  const day = await site.days.today();
  const { body } = await client.get('/api/daily');
  expect([body.board.hash, body.seed]).toEqual([day.board, day.seed]);
  expect((await client.stack(body.variant)).hash).toBe(day.board);
  expect(body.board.plugins.map(({ id }) => id)).not.toContain('quick');
});
