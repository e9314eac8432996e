import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { gemFiles, picture, uploadOf } from '../support/asset-plugin.ts';
import { pluginText } from '../support/files.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { click, community, enter, looksRight, oneDrop, postRun, visit } from './scores-support.ts';
import { giveName } from './studio-support.ts';
import { eventually } from './support.ts';

const LONG = `${'// A line.\n'.repeat(30_000)}const words = [${"'word', ".repeat(80_000)}];`;
const VAST = `${pluginText('vast', '', LONG)}// The end.`;
const open = community({ 'vast.ts': VAST, 'brief.ts': oneDrop('brief', 1) }, ['--publishing', 'open']);
const reviewed = community();

const bricks = (color: string): string => `import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'bricks',
  name: 'Bricks',
  description: 'Nothing but bricks, two cells long.',
  role: 'pieces',
  pieces: [{ id: 'brick', shape: ['##'], color: '${color}' }],
});
`;

async function visitAs(context, url: string, { cookie }) {
  const page = await visit(context);
  const [name, value] = cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  return page;
}

/** Runs in the page. */
function hasRed(canvas: HTMLCanvasElement): boolean {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return data.some((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 60);
}

test('a player sorts and searches the mods, sees one in play, reads what changed and remixes it', async (context) => {
  const { url, named } = await open();
  const [ada, bo] = [await named('Ada'), await named('Bo')];
  await ada.publish(bricks('#0000ff'));
  await bo.publish(oneDrop('wall', 1, `name: 'Wall',`).replace("'tetrominoes'", "'bricks'"));
  await ada.publish(bricks('#ff0000'));
  await postRun(bo, 'brief+bricks');

  const page = await visit(context);
  await page.goto(`${url}/?screen=mods`);
  const cards = page.getByRole('region', { name: 'From players' }).getByRole('link');
  const names = () => cards.locator('strong').allInnerTexts();
  await page.getByLabel('Order').selectOption('Newest');
  await eventually(names).toEqual(['Wall', 'Bricks']);
  await page.getByLabel('Order').selectOption('Most played');
  await eventually(names).toEqual(['Bricks', 'Wall']);
  await cards.first().getByText('1 player').waitFor();
  await eventually(() => cards.first().locator('canvas').first().evaluate(hasRed)).toBe(true);
  await looksRight(page, 'mods');
  await page.getByRole('searchbox').fill('two cells');
  await page.waitForURL(`${url}/?screen=mods&search=two%20cells&sort=played`);
  await eventually(names).toEqual(['Bricks']);
  await cards.click();
  await page.getByRole('img', { name: 'Bricks in play' }).waitFor();
  await page.goBack();
  await page.reload();
  await eventually(names).toEqual(['Bricks']);
  expect(await page.getByLabel('Order').inputValue()).toBe('played');

  await cards.click();
  await page.getByRole('region', { name: 'Used by' }).getByRole('link', { name: 'Wall' }).waitFor();
  await page.getByLabel('Show').selectOption('Changes from version 1');
  await page.reload();
  await page.locator('.source').scrollIntoViewIfNeeded();
  await page.locator('del .tok-string').getByText("'#0000ff'").waitFor();
  expect(await page.locator('ins').allTextContents()).toEqual([expect.stringContaining('#ff0000')]);
  await looksRight(page, 'mod-changes');

  await click(page, 'Remix', 'link');
  await page.locator('.cm-content').getByText("'bricks-remix'").waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download')]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(
    /remixOf: \{ id: 'bricks', hash: '\w+', author: 'Ada' \}/,
  );
  await click(page, 'Publish');
  await giveName(page, 'Cy');
  await click(page, 'Check and publish');
  await click(page, 'Open its page', 'link');
  await page.getByText('A remix of Bricks by Ada').waitFor();
  await page.getByRole('img', { name: 'Bricks remix in play' }).waitFor();
  await looksRight(page, 'mod-remix');
  await click(page, 'Bricks', 'link');
  await page.waitForURL(`${url}/mod?id=bricks`);

  const author = await visitAs(context, url, bo);
  await author.goto(`${url}/?screen=mods`);
  await author.getByText('Version 2 is on offer.').waitFor();
  await looksRight(author, 'your-mods');
  await author.goto(`${url}/mod?id=wall`);
  await author.getByText('Version 2 is on offer.').waitFor();
  await looksRight(author, 'mod-pins');
  await click(author, 'Check and move to version 2');
  await author.getByRole('region', { name: 'It uses' }).getByText('version 2').waitFor();
});

test('all of a vast source is on the page, and only what is in view is cut into lines', async (context) => {
  const page = await visit(context);
  await page.goto(`${(await open()).url}/mod?id=vast`);
  await page.locator('.source .tok-comment').first().waitFor();
  expect(await page.locator('.source pre').textContent()).toBe(VAST);
  // The page grows as its rows are laid out, so one press may stop short.
  const endIsShown = () =>
    page.keyboard.press('End').then(() => page.locator('.code-row').getByText('// The end.').isVisible());
  await expect.poll(endIsShown, { interval: 500 }).toBe(true);
  expect(await page.locator('.source *').count()).toBeLessThan(20_000);
});

test('the host reviews a version by its difference from the approved one', async (context) => {
  const { url, named, admin } = await reviewed();
  const [ada, bo] = [await named('Ada'), await named('Bo')];
  const upload = (shade: number, fields = '') =>
    uploadOf(gemFiles('gems', picture(shade), undefined, `${fields}\nsettled(_, game) { game.end('won', 'done'); }`));
  for (const shade of [0, 100]) {
    await ada.post('/api/mods', upload(shade));
    await admin.post('/api/admin/mods/gems/approve');
  }
  const third = upload(250, `name: 'Gems\u200b',`);
  third.source.files['index.ts'] += "import './extra.ts';\n";
  third.source.files['extra.ts'] = '// <img src=x>\n';
  await ada.post('/api/mods', third);
  await bo.publish(oneDrop('rude', 1));
  await admin.post(`/api/admin/players/${(await bo.get('/api/me')).body.player.id}/ban`);

  const page = await visit(context);
  await page.goto(`${url}/admin`);
  await enter(page, 'Admin token', ADMIN_TOKEN);
  await page.getByText('its author is banned').waitFor();
  await ada.publish(oneDrop('late', 1));
  await page.getByRole('button', { name: 'Show 1 new version' }).waitFor();
  await looksRight(page, 'admin-list');
  const version = page.getByRole('listitem').filter({ hasText: 'Version 3' });
  await click(version, 'Source');
  await version.locator('.source').last().scrollIntoViewIfNeeded();
  await version.locator('ins').getByText('// <img src=x>').waitFor();
  await version.locator('ins mark').getByText('\\u200b').waitFor();
  expect(await version.locator('summary').allTextContents()).toEqual(['index.ts Changed +2 −1', 'extra.ts New +1 −0']);
  await eventually(() => version.locator('.asset:has(img) .badge').allTextContents()).toEqual(['Before', 'After']);
  await looksRight(page, 'admin-changes');
  await version.getByLabel('Show').selectOption('All of this version');
  await version.locator('audio').waitFor();
});
