import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/server.ts';
import {
  agree,
  click,
  community,
  enter,
  looksRight,
  NAMES,
  oneDrop,
  postRun,
  rowsOf,
  visit,
} from './scores-support.ts';
import { eventually } from './support.ts';

const site = community({ 'brief.ts': oneDrop('brief', 10) });

async function unlock(context) {
  const page = await visit(context);
  await page.goto(`${(await site()).url}/admin`);
  await enter(page, 'Admin token', 'wrong');
  await page.getByText('That is not the admin token.').waitFor();
  await enter(page, 'Admin token', ADMIN_TOKEN);
  return page;
}

test('the admin reads a mod, approves it and hides it', async (context) => {
  const author = await (await site()).named(NAMES[3]);
  const text = oneDrop('offered', 5, `description: '<script>1</script>',`);
  expect((await author.publish(text)).body.version.state).toBe('pending');
  const isListed = async () => (await author.get('/api/plugins')).body.some(({ id }) => id === 'offered');
  const page = await unlock(context);
  await click(page, 'Source');
  expect(await page.locator('.source pre').textContent()).toBe(text);
  await looksRight(page, 'admin-mods');
  expect(await isListed()).toBe(false);
  await click(page, 'Approve');
  await eventually(isListed).toBe(true);
  await click(page, 'Hide');
  await page.getByText('Hidden').waitFor();
  await eventually(isListed).toBe(false);
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(ADMIN_TOKEN);
  await click(page, 'Lock');
  await page.getByLabel('Admin token').waitFor();
});

test('the admin removes a score, bans, lifts the ban and withdraws a piece', async (context) => {
  const { named } = await site();
  const [cheat, rude] = [await named('Cheat'), await named(NAMES[2])];
  for (const player of [cheat, rude]) await postRun(player, 'brief');
  const [{ shape, color, edgeColor, pivot }] = (await rude.get('/api/shop')).body.pieces;
  await rude.post('/api/me/pieces', { name: 'Rude', shape, color, edgeColor, pivot, rotatable: true });
  const page = await unlock(context);
  await click(page, 'Scores');
  await eventually(() => rowsOf(page)).toHaveLength(2);
  await looksRight(page, 'admin-scores');
  await click(page.getByRole('row', { name: 'Cheat' }), 'Remove');
  await agree(page);
  await eventually(() => rowsOf(page)).toEqual([expect.stringContaining(`1 ${NAMES[2]}`)]);
  await click(page, `Ban ${NAMES[2]}`);
  await agree(page);
  await page.getByText('Nobody is on this board.').waitFor();
  expect((await rude.post('/api/tickets', { variant: 'brief' })).status).toBe(403);
  await click(page, 'Players');
  await click(page, 'Lift the ban');
  await page.getByText('Nobody is banned.').waitFor();
  await enter(page, 'The start of a name', 'ch');
  await page.getByRole('button', { name: 'Ban Cheat' }).waitFor();
  await looksRight(page, 'admin-players');
  await click(page, 'Pieces');
  await click(page, 'Withdraw');
  await agree(page);
  await page.getByText('Nobody has offered a design yet.').waitFor();
});
