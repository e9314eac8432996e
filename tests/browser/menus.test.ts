import { expect, test } from 'vitest';
import { readLog } from '../../core/timeline/log.ts';
import { PHONE, phaseIs, saveReplay, startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click, community, looksRight, startRanked, visit } from './scores-support.ts';
import { eventually, press, replayIn, statBecomes } from './support.ts';

const site = community({
  /** Asks after each piece, and is won at the third answer. The score's digits are the choices. */
  'picks.ts': pluginText(
    'picks',
    `name: 'Picks', playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
    options: { count: { default: 3, min: 1, max: 12 }, first: { default: false } },
    ready(event, game) { if (game.options.first) game.ask('start', { title: 'Ready?', choices: [{ id: '0', label: 'Go' }] }); },
    settled(event, game) {
      const choices = Array.from({ length: game.options.count }, (_, i) => ({
        id: String(i + 1),
        label: 'Gift ' + (i + 1),
        description: 'Every piece from now on is a little <b>better</b> than the last. '.repeat(1 + (i % 3)),
      }));
      game.ask('gift', { title: 'Pick a gift', choices });
    },
    choose({ choice }, game) {
      game.stats.score = 10 * game.stats.score + Number(choice);
      if (game.stats.pieces === 3) game.end('won', 'McCoy wins');
    },`,
  ),
});

const menuIn = (page) => page.getByRole('dialog', { name: 'Pick a gift' });
const isReady = (page) => page.locator('.choice[aria-disabled="false"]').first().waitFor();
const gift = (page, number: number) => page.locator('.choice').nth(number - 1);

async function dropToMenu(page): Promise<void> {
  await press(page, 'Space');
  await isReady(page);
}

test('a run whose menus are answered by keyboard and by touch is verified and ranked', async (context) => {
  const page = await visit(context, PHONE);
  await startRanked(page, (await site()).url, 'picks');
  await dropToMenu(page);
  await press(page, 'ArrowDown ArrowDown ArrowUp Enter');
  await statBecomes(page, 'Score', '2');
  await dropToMenu(page);
  await gift(page, 3).tap();
  await statBecomes(page, 'Score', '23');
  await page.getByRole('button', { name: 'Hard drop' }).tap();
  await isReady(page);
  await press(page, 'Digit1');
  await page.getByText('You are number 1.').waitFor();
  await page.getByText('McCoy wins', { exact: true }).waitFor();
  expect(await page.locator('.scores tbody').innerText()).toContain('00000231');

  await page.locator('[aria-current] .watch').click();
  await page.locator('.answers').waitFor();
  expect(await page.locator('.answers button > bdi').allTextContents()).toEqual(['Gift 2', 'Gift 3', 'Gift 1']);
});

test('keys meant for the game do not answer a menu, and its answer does not reach the game', async (context) => {
  const page = await visit(context);
  await startGame(page, (await site()).url, 'picks');
  // The page's clock moves by 60 ms a press, so that a busy machine cannot space them out.
  const hammer = (times: number) =>
    page.evaluate(async (times) => {
      let now = performance.now();
      performance.now = () => now;
      for (let i = 0; i < times; i++, now += 60) {
        for (const type of ['keydown', 'keyup'])
          document.body.dispatchEvent(new KeyboardEvent(type, { code: 'Space', key: ' ', bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, 60));
      }
      delete performance.now;
    }, times);
  await hammer(20);
  await isReady(page);
  expect([await statOf(page, 'Score'), await statOf(page, 'Pieces')]).toEqual(['0', '1']);
  await hammer(2);
  await menuIn(page).waitFor({ state: 'detached' });
  expect([await statOf(page, 'Score'), await statOf(page, 'Pieces')]).toEqual(['1', '1']);
});

test('no frame passes at a menu, through a pause too, and a replay that ends there shows it', async (context) => {
  const page = await visit(context);
  const { url } = await site();
  await startGame(page, url, 'picks:count=12,first=true');
  await page.getByRole('button', { name: 'Go' }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await dropToMenu(page);
  await looksRight(page, 'menu-of-twelve');
  const { frames } = await replayIn(page);
  expect(await menuIn(page).count()).toBe(0);
  await page.locator('.banner .primary').click();
  await isReady(page);
  await page.waitForTimeout(2000);
  const [file, before] = [await saveReplay(page), Date.now()];
  await page.locator('.banner .primary').click();
  await gift(page, 12).dblclick();
  await statBecomes(page, 'Score', '12');
  const after = await replayIn(page);
  const answers = [...readLog(after.log)].filter(({ kind }) => kind === 'choose');
  expect(answers.map(({ time }) => time >> 4)).toEqual([0, frames]);
  expect(after.frames - frames).toBeLessThan(((Date.now() - before) * 60) / 1000);

  await page.goto(`${url}/?screen=replay`);
  await page.locator('input[type=file]').setInputFiles(file);
  await menuIn(page).waitFor();
  await looksRight(page, 'menu-in-replay');
  await click(page, 'Take over');
  await page.locator('.practice').waitFor();
  await gift(page, 2).click();
  await statBecomes(page, 'Score', '2');
  await click(page, 'Undo');
  await gift(page, 4).click();
  await statBecomes(page, 'Score', '4');
});

test('a gamepad answers', async (context) => {
  const page = await visit(context);
  await page.addInitScript(() => {
    globalThis.pad = { axes: [0, 0], buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [globalThis.pad];
  });
  await startGame(page, (await site()).url, 'picks');
  await dropToMenu(page);
  for (const [button, pressed] of [
    [12, true],
    [12, false],
    [0, true],
  ])
    await page.evaluate(
      async ([button, pressed]) => {
        globalThis.pad.buttons[button].pressed = pressed;
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
      },
      [button, pressed],
    );
  await statBecomes(page, 'Score', '3');
});

test("in a room a menu counts down to its first choice, and the server takes a player's answer", async (context) => {
  const [ada, bo] = [await visit(context), await visit(context, PHONE)];
  await ada.goto(`${(await site()).url}/?screen=lobby&v=picks`);
  await click(ada, 'Play against friends', 'link');
  await click(ada, 'Open a room');
  await bo.goto(await ada.getByLabel("The room's link").inputValue());
  for (const page of [ada, bo]) await click(page, 'Ready');
  await Promise.all([phaseIs(ada, 'running'), phaseIs(bo, 'running')]);
  await dropToMenu(bo);
  await bo.getByRole('timer').getByText('Gift 1').waitFor();
  if (process.env.SCREENSHOTS) await bo.screenshot({ path: `${process.env.SCREENSHOTS}/menu-in-room.png` });
  await expect.poll(() => statOf(bo, 'Score')).toBe('1');
  for (const digit of [2, 3, 2]) {
    await dropToMenu(ada);
    await press(ada, `Digit${digit}`);
    await menuIn(ada).waitFor({ state: 'detached' });
  }
  await eventually(() => bo.locator('.placings tbody tr').first().innerText()).toContain('232');
});

test('a key that is held as a menu opens does not answer it', async (context) => {
  const page = await visit(context);
  await startGame(page, (await site()).url, 'picks');
  await page.keyboard.down('Space');
  await isReady(page);
  await page.keyboard.down('Space');
  await page.keyboard.up('Space');
  await press(page, 'Digit3');
  await statBecomes(page, 'Score', '3');
});

test('after a look at the board, Enter takes the marked choice', async (context) => {
  const page = await visit(context);
  await startGame(page, (await site()).url, 'picks');
  await dropToMenu(page);
  await press(page, 'ArrowDown');
  await click(page, 'See board');
  await press(page, 'Enter');
  await gift(page, 2).waitFor();
  await press(page, 'Enter');
  await statBecomes(page, 'Score', '2');
});

test('a game says why it stands still while a slow server holds back its menu', async (context) => {
  const page = await visit(context);
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/menu-*.css', (route) => released.then(() => route.continue()));
  await page.goto(`${(await site()).url}/?v=picks:first=true`, { waitUntil: 'commit' });
  await page.getByText('Fetching the menu…').waitFor();
  release();
  await page.getByRole('dialog', { name: 'Ready?' }).waitFor();
});
