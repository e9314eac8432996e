import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dropAt, quickGame } from '../support/server.ts';
import { runOf } from '../support/server-client.ts';
import { click, community, looksRight, rowsOf, visit } from './scores-support.ts';

const site = community({ 'quick.ts': quickGame('quick') });

test('an old board follows its carrying, and says why a run stays', async (context) => {
  const page = await visit(context);
  const { url, plugins, named } = await site();
  const ada = await named('Ada');
  const stack = await ada.stack('quick');
  for (const frame of [4, 8, 12, 20]) {
    const player = await named(`Player ${frame}`);
    await player.post('/api/runs', runOf(stack, await player.ticket('quick'), dropAt(frame)));
  }
  writeFileSync(join(plugins, 'quick.ts'), quickGame('quick', '', { points: 'Math.min(game.frame, 15)' }));
  const old = async () => (await ada.get(`/api/boards/${stack.hash}`)).body;
  await expect.poll(async () => (await old()).successors?.[0].done).toBe(true);

  // The real carry is over too soon to be seen.
  const done = await old();
  const half = { ...done, successors: [{ ...done.successors[0], carried: 1, done: false }] };
  await page.route('**/api/boards/*', (route) => route.fulfill({ json: half }));
  await page.goto(`${url}/?screen=scores&board=${stack.hash}`);
  await page.getByText('2 of 4 checked').waitFor();
  await looksRight(page, 'carrying');
  await page.unroute('**/api/boards/*');
  await page.getByText('3 of 4 runs also stand on the current board').waitFor();
  await page.getByText('"score" is 15, not 20').waitFor();
  await looksRight(page, 'carried');
  await click(page, 'See the current board', 'link');
  await expect.poll(() => rowsOf(page)).toHaveLength(3);
});
