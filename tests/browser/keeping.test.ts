import { openGame } from 'minosmith';
import { decoder } from 'tetris-fumen';
import { expect, test } from 'vitest';

import { PHONE, phaseIs, statOf } from '../support/browser.ts';
import { clientAt } from '../support/server-client.ts';
import { click, community, drop, oneDrop, rowsOf, startRanked, visit } from './scores-support.ts';
import { eventually, keysIn, keysOf, press, replayIn, statBecomes, topOut } from './support.ts';

const site = community({ 'once.ts': oneDrop('once', 700), 'twice.ts': oneDrop('twice', 5) });

async function practise(context, settings = {}, query = '') {
  const page = await visit(context, { settings });
  await page.goto(`${(await site()).url}/?screen=practice&v=guideline${query}`);
  await phaseIs(page, 'paused');
  return page;
}

async function copyPosition(page): Promise<string> {
  await click(page, 'Copy position');
  return page.getByLabel('Exported fumen').inputValue();
}

async function boardOf(page): Promise<string> {
  return decoder.decode(await copyPosition(page))[0].field.str({ garbage: false });
}

/** The keys of the tab's kept game, which is written just after a change shows. */
async function keptKeys(page): Promise<string[]> {
  const records: [string, string][] = await page.evaluate(() => Object.entries(sessionStorage));
  const [, text] = records.find(([key]) => key.startsWith('minosmith.game')) ?? [];
  return text ? keysOf(Buffer.from(JSON.parse(text).now.log, 'base64')) : [];
}

test('a result keeps its place and its replay through Watch and Back, a reload and a restart', async (context) => {
  const page = await visit(context);
  await startRanked(page, (await site()).url, 'once');
  await drop(page);
  await page.getByText('You are number 1.').waitFor();
  const [rows, { seed, log }] = [await rowsOf(page), await replayIn(page)];
  const isBack = async () => {
    await page.getByText('You are number 1.').waitFor();
    expect(await rowsOf(page)).toEqual(rows);
    expect(await replayIn(page)).toMatchObject({ seed, log });
  };
  await click(page, 'Watch');
  await page.locator('.transport').waitFor();
  await page.goBack();
  await isBack();
  await page.reload();
  await isBack();
  await click(page, 'Play again');
  await phaseIs(page, 'running');
  await page.reload();
  await phaseIs(page, 'running');
  await press(page, 'Escape');
  await click(page, 'Last result');
  await isBack();
  await page.goto(page.url());
  await phaseIs(page, 'running');
});

test("a guest's result goes with them when they sign in, and is neither shown nor sent for the next player", async (context) => {
  const { url } = await site();
  const page = await visit(context);
  const becomeInOtherTab = async (name: string) => {
    const { recoveryCode } = (await clientAt(url).post('/api/me', { name })).body;
    const other = await page.context().newPage();
    await other.goto(`${url}/?screen=account`);
    await other.evaluate(
      (code) =>
        fetch('api/recover', {
          method: 'POST',
          headers: { 'Content-Type': 'application/json' },
          body: JSON.stringify({ code }),
        }).then(({ status }) => status),
      recoveryCode,
    );
    await other.close();
  };
  await startRanked(page, url, 'twice');
  await drop(page);
  await page.getByText('You are number 1.').waitFor();
  await becomeInOtherTab('Ada');
  await page.reload();
  await eventually(() => rowsOf(page)).toEqual([expect.stringContaining('Ada')]);
  await becomeInOtherTab('Bo');
  const sent: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(new URL(request.url()).pathname));
  await page.reload();
  await phaseIs(page, 'running');
  await Promise.all([page.waitForResponse('**/api/runs/*'), press(page, 'Escape')]);
  await phaseIs(page, 'paused');
  expect(await page.getByRole('button', { name: 'Last result' }).count()).toBe(0);
  expect(sent).not.toContain('/api/runs');
});

test('a painted position outlasts R, a reload and the lobby, with its undo and redo', async (context) => {
  const page = await practise(context);
  const { height } = await page.locator('.well canvas').boundingBox();
  await page.locator('.well canvas').dblclick({ position: { x: 5, y: height - 5 } });
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await press(page, 'KeyR');
  await statBecomes(page, 'Pieces', '0');
  expect(await boardOf(page)).toBe('X_________');
  await page.reload();
  await click(page, 'Redo');
  await statBecomes(page, 'Pieces', '1');
  await eventually(() => keptKeys(page)).toContain('+hardDrop');
  await click(page, 'Change', 'link');
  await click(page, 'Practise', 'link');
  await statBecomes(page, 'Pieces', '1');
  await click(page, 'Undo');
  await statBecomes(page, 'Pieces', '0');
  expect(await boardOf(page)).toBe('X_________');
  await click(page, 'Start over');
  await eventually(() => boardOf(page)).toBe('');
});

/** All in one task, so that the keys come before the worker has answered. A key is '+Space' or '-Space'. */
function clickThenKeys(page, name: string, keys: string[], thenFocus?: string): Promise<void> {
  return page.getByRole('button', { name, exact: true }).evaluate(
    (button, [keys, thenFocus]) => {
      button.click();
      for (const key of keys) {
        const event = new KeyboardEvent(key[0] === '+' ? 'keydown' : 'keyup', { code: key.slice(1), bubbles: true });
        document.querySelector('.game').dispatchEvent(event);
      }
      if (thenFocus) document.querySelector(thenFocus).focus();
    },
    [keys, thenFocus],
  );
}

test('in practice a key never overtakes the edit or the restart before it', async (context) => {
  const page = await practise(context);
  const cellsIn = async () => (await boardOf(page)).replace(/[_\n]/g, '').length;
  await clickThenKeys(page, 'Clear board', ['+Space', '-Space']);
  await statBecomes(page, 'Pieces', '1');
  expect(await cellsIn()).toBe(4);
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '2');
  await clickThenKeys(page, 'Restart', ['+Space', '-Space']);
  await statBecomes(page, 'Pieces', '1');
  expect(await cellsIn()).toBe(4);
});

test('keys that wait for an edit keep their order while one is held, and a pause comes after them', async (context) => {
  const page = await practise(context);
  await clickThenKeys(page, 'Clear board', ['+Space', '-Space', '+ArrowUp'], '.tools summary');
  await statBecomes(page, 'Pieces', '1');
  await phaseIs(page, 'paused');
  await eventually(async () => (await keptKeys(page)).slice(0, 3)).toEqual(['+hardDrop', '-hardDrop', '+rotateCw']);
});

test('a top-out in practice can be watched, taken over, copied and loaded', async (context) => {
  const page = await practise(context, {}, '&seed=1');
  await click(page, 'Play');
  await eventually(() => statOf(page, 'Time')).not.toBe('0:00.00');
  await topOut(page);
  const [pieces, board] = [await statOf(page, 'Pieces'), await boardOf(page)];
  await click(page, 'Watch');
  await click(page, 'Previous frame');
  await press(page, 'Space');
  await page.locator('.ending').waitFor();
  await press(page, 'Home');
  await click(page, 'Take over');
  await phaseIs(page, 'paused');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await click(page, 'Pause');
  await page.reload();
  await page.getByRole('button', { name: 'Back to replay' }).waitFor();
  await statBecomes(page, 'Pieces', '1');
  await page.goBack();
  await phaseIs(page, 'over');
  expect(await statOf(page, 'Pieces')).toBe(pieces);
  await page.getByLabel('Code or link').fill(await copyPosition(page));
  await click(page, 'Load');
  await statBecomes(page, 'Pieces', '0');
  expect(await boardOf(page)).toBe(board);
});

test('taking over a replay does not bring back the practice of another with its seed and length', async (context) => {
  const page = await visit(context);
  for (const drops of [1, 2]) {
    const game = await openGame('guideline', { seed: 1 });
    for (let i = 0; i < drops; i++) game.tap('hardDrop');
    game.tick(60);
    await page.goto(`${(await site()).url}/?replay`);
    await page
      .locator('[type=file]')
      .setInputFiles({ name: 'a.replay', mimeType: '', buffer: Buffer.from(game.replay()) });
    await page.locator('.transport').waitFor();
    await press(page, 'End');
    await eventually(() => page.locator('.clock').textContent()).toMatch(/^(\S+) \/ \1Frame/);
    await click(page, 'Take over');
    await phaseIs(page, 'paused');
    expect((await boardOf(page)).replace(/[_\n]/g, '')).toHaveLength(4 * drops);
    await page.goto('about:blank');
  }
});

test('in practice Space drops after Settings, presses a button reached by Tab, and a bound Ctrl is no undo', async (context) => {
  const page = await practise(context, { bindings: { softDrop: ['ControlRight'] } });
  await click(page, 'Settings');
  await page.locator('dialog .heading button').first().click();
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  await press(page, 'ControlRight+KeyZ Space');
  await statBecomes(page, 'Pieces', '2');
  await press(page, 'ControlLeft+KeyZ');
  await statBecomes(page, 'Pieces', '1');
  await page.getByRole('button', { name: 'Undo' }).focus();
  await press(page, 'Tab Space');
  await statBecomes(page, 'Pieces', '2');
  await topOut(page);
  expect(await keysIn(page)).toContain('+rotateCcw');
});

test('a small phone on its side is told the goal, and has a tall board, Settings, and Pause by itself', async (context) => {
  const page = await visit(context, { ...PHONE, viewport: { width: 568, height: 300 }, settings: { countdown: true } });
  await page.goto(`${(await site()).url}/?v=guideline+cascade`);
  await page.locator('.stage > .goal', { hasText: 'Fill rows' }).waitFor();
  await phaseIs(page, 'running');
  await page.getByRole('button', { name: 'Hard drop' }).tap();
  await page.locator('.stage > .goal').waitFor({ state: 'detached' });
  expect((await page.locator('.well canvas').boundingBox()).height).toBeGreaterThan(260);
  const [restart, pause] = await Promise.all(
    ['Restart', 'Pause'].map((name) => page.getByRole('button', { name }).boundingBox()),
  );
  expect(pause.y - restart.y - restart.height).toBeGreaterThan(16);
  await page.getByRole('button', { name: 'Settings' }).tap();
  await phaseIs(page, 'paused');
  expect(await page.locator('.banner .goal').textContent()).toMatch(/^Fill rows.*loose pieces fall/);
});
