import { decoder, encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { readLog } from '../../core/timeline/log.ts';
import { botGame, open } from '../core/replay/games.ts';
import { openPage, PHONE, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { button } from './studio-support.ts';
import { eventually, expectAccessible, press, replayIn, statBecomes, TAPS_ONLY, topOut } from './support.ts';

const site = siteWith();
const frameIs = (page, frame) => page.locator(`main[data-frame="${frame}"]`).waitFor();
const fileOf = (session) => Buffer.from(writeReplay(replayOf(session)));

/** Opens a game by a link, and stops it at its start. */
async function watch(page, session) {
  await page.route('**/games/1', (route) => route.fulfill({ body: fileOf(session) }));
  await page.goto(`${await site()}/?replay=games/1`);
  await page.locator('.transport').waitFor();
  await press(page, 'ArrowLeft Home');
  await frameIs(page, 0);
}

async function exported(page, name = 'Copy position') {
  await button(page, name).click();
  return decoder.decode(await page.getByLabel('Exported fumen').inputValue());
}

function boardBecomes(page, rows: string[]) {
  return eventually(async () => (await exported(page))[0].field.str({ garbage: false })).toBe(rows.join('\n'));
}

async function middleOf(page, x: number, y: number): Promise<[number, number]> {
  const box = await page.locator('.well canvas').boundingBox();
  return [box.x + ((x + 0.5) * box.width) / 10, box.y + box.height - ((y + 0.5) * box.width) / 10];
}

test('a finished game has a recap, and can be watched, also after a reload', async (context) => {
  const page = await openPage(context, { reducedMotion: 'reduce' });
  await startGame(page, await site(), 'guideline&seed=1');
  await eventually(() => statOf(page, 'Time')).not.toMatch(/^0:00/);
  await press(page, Array(16).fill('Space').join(' '));
  await topOut(page);
  await page.getByRole('img', { name: /at the fastest/ }).waitFor();
  expect(await page.locator('.recap').innerText()).toMatch(/pieces a second\s+\d.*keys a piece\s+1\.00.*No clears/is);
  await expectAccessible(page);
  const score = await statOf(page, 'Score');
  await button(page, 'Watch').click();
  await page.locator('.transport').waitFor();
  await page.reload();
  await page.locator('.ending').waitFor();
  expect(await statOf(page, 'Score')).toBe(score);
});

test('the viewer seeks, steps and changes speed, and outlasts more rewinds than a page has sandboxes', async (context) => {
  const page = await openPage(context, { colorScheme: 'dark' });
  const game = botGame('guideline', 20);
  await watch(page, game);
  await button(page, 'Next piece').click();
  await statBecomes(page, 'Pieces', '1');
  expect(await page.locator('.lamps [data-lit]').allInnerTexts()).toContain('Hard drop');
  await button(page, 'Previous frame').click();
  await statBecomes(page, 'Pieces', '0');
  await page.getByLabel('Position', { exact: true }).fill('200');
  await frameIs(page, 200);
  await expectAccessible(page);
  await page.evaluate(async () => {
    for (let frame = 199; frame >= 40; frame--) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowLeft', bubbles: true }));
      while (!document.querySelector(`[data-frame="${frame}"], .problem`)) await new Promise(requestAnimationFrame);
    }
  });
  await frameIs(page, 40);
  await press(page, 'ArrowUp ArrowUp Space');
  await frameIs(page, game.frame);
  expect(await page.getByLabel('Speed').inputValue()).toBe('4');
  expect(await statOf(page, 'Score')).toBe(game.game.stats.score.toLocaleString('en'));
  expect(await exported(page, 'Copy whole game')).toHaveLength(21);
});

test("a replay runs under its own handling, and taking over brings the viewer's and frees the keys", async (context) => {
  const game = open('guideline', { das: 2, arr: 0 });
  game.press('left');
  game.tick(30);
  const page = await openPage(context, { settings: { handling: { das: 60, arr: 5 } } });
  await watch(page, game);
  await page.getByLabel('Position', { exact: true }).fill('4');
  await frameIs(page, 4);
  const [{ operation }] = await exported(page);
  expect(Math.min(...operation.positions().map(({ x }) => x))).toBe(0);
  await button(page, 'Take over').click();
  await phaseIs(page, 'paused');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await topOut(page);
  expect([...readLog((await replayIn(page)).log)].slice(0, 3)).toMatchObject([
    { action: 'left', down: true },
    { action: 'left', down: false, time: 4 * 16 },
    { kind: 'handling', handling: { arr: 5 }, time: 4 * 16 },
  ]);
  await button(page, 'Back to replay').click();
  await frameIs(page, 4);
});

test('a bad link or file is refused in words, and a good one can then be dropped', async (context) => {
  const page = await openPage(context);
  const url = await site();
  const elsewhere = `${url.replace('127.0.0.1', 'localhost')}/a.replay`;
  await page.goto(`${url}/?replay=${encodeURIComponent(elsewhere)}`);
  await page.getByText('only a replay on this site').waitFor();
  await expectAccessible(page);
  const file = fileOf(botGame('guideline', 2));
  await page.locator('[type=file]').setInputFiles({ name: 'a.replay', mimeType: '', buffer: file.subarray(0, 99) });
  await page.getByText('The replay is cut short').waitFor();
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'a.replay'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...file],
  );
  await statBecomes(page, 'Pieces', '2');
});

test('practice paints, sets the queue, undoes and redoes', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.goto(await site());
  await page.getByRole('link', { name: 'Practise' }).click();
  await phaseIs(page, 'paused');
  await page.mouse.move(...(await middleOf(page, 0, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, 9, 0)));
  await page.mouse.up();
  await boardBecomes(page, ['XXXXXXXXXX']);
  for (const x of [4, 5]) await page.mouse.click(...(await middleOf(page, x, 0)), { button: 'right' });
  await page.getByLabel('Pieces, from this one on').fill('oq');
  await press(page, 'Enter');
  await page.getByText(`"oq" is not made of this game's pieces`).waitFor();
  await expectAccessible(page);
  await press(page, 'Backspace t Enter');
  await page.locator('.game:focus').waitFor();
  await press(page, 'Space');
  await statBecomes(page, 'Lines', '1');
  await press(page, 'Control+z');
  await boardBecomes(page, ['XXXX__XXXX']);
  await button(page, 'Redo').click();
  await boardBecomes(page, ['____OO____']);
  for (let i = 0; i < 4; i++) await button(page, 'Undo').click();
  await boardBecomes(page, ['XXXXXXXXXX']);
  await page.getByText('Paint without a pointer').press('Enter');
  await press(page, 'Tab 3 Tab 2 Enter');
  await boardBecomes(page, ['__X_______', 'XXXXXXXXXX']);
  await eventually(() => button(page, 'Redo').isDisabled()).toBe(true);
});

test("a colour game's brushes are named by their marks", async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/?screen=practice&v=pairs&seed=1`);
  await page
    .locator('.swatches')
    .first()
    .getByRole('button', { name: /^[●▲■◆]$/ })
    .first()
    .waitFor();
});

test("a colour game's queue is set with its colours' buttons, and four of one pop", async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.goto(`${await site()}/?screen=practice&v=pairs&seed=1`);
  for (let i = 0; i < 4; i++) await page.getByRole('button', { name: 'Add colour 2' }).click();
  await expectAccessible(page);
  await button(page, 'Set').click();
  await page.locator('.game:focus').waitFor();
  await press(page, 'Space');
  await statBecomes(page, 'Pairs', '1');
  await eventually(async () => {
    if ((await statOf(page, 'Pairs')) === '1') await press(page, 'Space');
    return Number((await statOf(page, 'Score')).replaceAll(',', ''));
  }).toBeGreaterThanOrEqual(40);
});

test('a finger paints, even for a player who steers by gestures', async (context) => {
  const page = await openPage(context, { ...PHONE, settings: { touch: 'gestures' } });
  await page.goto(`${await site()}/?screen=practice&v=guideline`);
  await phaseIs(page, 'paused');
  await button(page, 'Edit').tap();
  await button(page, 'Colour of T').tap();
  const touch = await page.context().newCDPSession(page);
  for (const [type, row] of [
    ['touchStart', 0],
    ['touchMove', 1],
    ['touchMove', 3],
  ]) {
    const [x, y] = await middleOf(page, 1, row);
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }] });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await boardBecomes(page, Array(4).fill('_T________'));
  await phaseIs(page, 'paused');
});

test('practice starts from a pasted fumen link, and says when fumen cannot hold a game', async (context) => {
  const page = await openPage(context);
  const code = encoder.encode([
    { field: Field.create('XXXX__XXXX'), comment: '#Q=[I](O)TS' },
    { field: Field.create('J_________') },
  ]);
  await page.goto(`${await site()}/?screen=practice&v=guideline`);
  await page.getByLabel('Code or link').fill(`https://example.com/?${code}`);
  await press(page, 'Enter');
  await boardBecomes(page, ['XXXX__XXXX']);
  expect((await exported(page))[0].comment).toBe('#Q=[I](O)TS');
  await page.getByLabel('Page, of 2').press('ArrowUp');
  await boardBecomes(page, ['J_________']);
  await button(page, 'Load').click();
  await eventually(() => page.getByLabel('Page, of 2').inputValue()).toBe('1');
  await button(page, 'Next page').click();
  await boardBecomes(page, ['J_________']);

  await page.goto(`${await site()}/?screen=practice&v=guideline+board:width=12&fumen=${encodeURIComponent(code)}`);
  await page.getByText("10 cells wide, and this game's is 12").waitFor();
  await button(page, 'Copy position').click();
  await page.getByText('Fumen holds only a board 10 cells wide').waitFor();
});
