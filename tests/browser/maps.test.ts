import { encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { PHONE, phaseIs } from '../support/browser.ts';
import { community, drop, enter, looksRight, rowsOf, startRanked, visit } from './scores-support.ts';
import { button, codeIn, giveName } from './studio-support.ts';
import { eventually, press, statBecomes } from './support.ts';

const site = community({}, ['--publishing', 'open']);

/** Clicks or taps cells of the bottom row. */
async function paint(page, columns: number[], { width = 10, how = 'click' } = {}): Promise<void> {
  const board = page.locator('.well canvas');
  for (const x of columns) {
    const box = await board.boundingBox();
    const size = box.width / width;
    await board[how]({ position: { x: (x + 0.5) * size, y: box.height - size / 2 } });
  }
}

async function solve(page): Promise<void> {
  await button(page, 'Solve').click();
  await drop(page);
  await page.getByRole('heading', { name: 'Solved' }).waitFor();
}

const queueIn = (page) => page.getByLabel('in order').inputValue();

test('a map is made, solved and published, a second player is ranked on it, and it gets a new version', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  await page.goto(`${url}/studio`);
  await button(page, 'Map editor').click();
  await page.getByText('Paint some cells on the board.').waitFor();
  await paint(page, [0, 1, 2, 7, 8, 9]);
  await button(page, 'Add O').click();
  await page.getByLabel('Name', { exact: true }).fill("Ann's <gap>");
  await button(page, 'Solve').click();
  await drop(page);
  await page.getByText('The pieces ran out.').waitFor();
  await page.goBack();
  expect(await button(page, 'Publish').isDisabled()).toBe(true);
  await button(page, 'Remove the last piece').click();
  await button(page, 'Add I').click();
  await solve(page);
  await looksRight(page, 'map-solved');
  await button(page, 'Go on editing').click();
  await button(page, 'Add T').click();
  expect(await button(page, 'Publish').isDisabled()).toBe(true);
  await button(page, 'Undo').click();
  await page.reload();
  await page.getByText('Solved, and ready to publish.').waitFor();
  await looksRight(page, 'map-editor');
  await button(page, 'Publish').click();
  await giveName(page, 'Ann');
  await button(page, 'Check and publish').click();
  const [id] = /ann-s-gap-\w+/.exec(await page.getByText(/Version 1 of .* is published/).textContent());

  const rival = await visit(context);
  await startRanked(rival, url, id);
  await statBecomes(rival, 'Cells left', '6');
  await drop(rival);
  await enter(rival, 'Your name', 'Bo');
  await button(rival, 'I have kept it').click();
  await rival.goto(`${url}/?screen=scores&v=${id}`);
  await eventually(() => rowsOf(rival)).toEqual([expect.stringMatching(/^1 Bo/)]);
  await rival.close();

  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.startsWith('minosmith.map.')) localStorage.removeItem(key);
  });
  await page.goto(`${url}/studio?open=${id}`);
  await eventually(() => codeIn(page)).toContain("'aaa....aaa'");
  await looksRight(page, 'map-code');
  await button(page, 'Edit as a map').click();
  await button(page, 'Add T').dblclick();
  expect(await queueIn(page)).toBe('I T T');
  await solve(page);
  await button(page, 'Publish').click();
  await button(page, 'Check and publish').click();
  await page.getByText(`Version 2 of "${id}" is published`).waitFor();
});

test('a position comes from practice or a fumen, and a second tab follows', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  await page.goto(`${url}/?screen=practice&v=sprint+trominoes&seed=1`);
  await phaseIs(page, 'paused');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await button(page, 'Make a map').click();
  expect((await queueIn(page)).split(' ')).toHaveLength(6);
  await button(page, 'Solve').click();
  await statBecomes(page, 'Cells left', '3');
  await page.goBack();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByLabel('Game', { exact: true }).selectOption('guideline');
  await page.getByText(/This game has no piece/).waitFor();
  await other.close();
  await enter(
    page,
    'Code or link',
    encoder.encode([{ field: Field.create('XXX____XXX'), comment: '#Q=[](I)SZTOLJI' }]),
  );
  await eventually(() => queueIn(page)).toBe('I S Z T O L J I');
  await solve(page);
});

test('on a phone, a map of a game that matches colours is made by taps', async (context) => {
  const page = await visit(context, PHONE);
  await page.goto(`${(await site()).url}/studio?map`);
  await page.getByLabel('Game', { exact: true }).selectOption('pairs');
  const colour = page.getByRole('button', { name: /^Add colour 1/ });
  await colour.tap();
  await colour.tap();
  expect(await queueIn(page)).toBe('11');
  await button(page, (await colour.getAttribute('aria-label')).split(' ').at(-1)).tap();
  await paint(page, [0, 1], { width: 6, how: 'tap' });
  await page.evaluate(() => scrollTo(0, 0));
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/map-phone.png`, fullPage: true });
  await button(page, 'Solve').tap();
  await phaseIs(page, 'running');
  await page.getByRole('button', { name: 'Hard drop' }).tap();
  await button(page, 'Publish').tap();
  await giveName(page, 'Thumb');
  await button(page, 'Check and publish').click();
  await page.getByText('is published').waitFor();
  await page.reload();
  await page.setViewportSize({ width: 780, height: 390 });
  await page.getByText('makes a new version').waitFor();
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/map-sideways.png`, fullPage: true });
});
