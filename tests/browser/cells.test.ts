// How cells look: opacity, fading, the looks, sprites and skins.
import { expect, test } from 'vitest';
import { openPage, siteWith, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { png } from '../support/media.ts';
import { BOARD, boardShows, colorsAt, pixelsAt, sceneText } from './pixels.ts';
import { eventually, press, statBecomes } from './support.ts';

const site = siteWith({
  'faint.ts': sceneText(
    'faint',
    [
      `game.board.set(0, 0, { color: '#fff', opacity: 0 });
      game.board.set(1, 0, { color: '#00000000', edgeColor: '#00000000' });
      game.board.set(2, 0, { color: '#fff', opacity: 0.3 });
      game.board.set(0, 3, { color: '#0f0' });`,
      `game.board.set(1, 3, { color: '#0f0', fadeAfter: 120 });`,
    ],
    `deal(event) { event.piece = { id: 'dot', paint: [{ opacity: 0 }] }; }`,
  ),
  'looks.ts': sceneText('looks', [
    `game.setRules({ look: 'joined' });
    for (const [x, y] of [[0, 0], [1, 0], [0, 1]]) game.board.set(x, y, { color: '#0f0', group: 1 });
    game.board.set(1, 1, { color: '#00f', group: 1 });
    game.board.set(2, 0, { color: '#0f0', group: 2 });`,
    `game.setRules({ look: 'outline' });`,
  ]),
  'gems/index.ts': sceneText(
    'gems',
    [
      `const part = (x) => ({ image: sheet, part: [x, 0, 2, 2] });
      game.board.set(0, 0, { color: '#f00', sprite: part(0) });
      game.board.set(1, 0, { color: '#f00', sprite: broken });
      game.draw('a', [{ sprite: part(2), at: [4, 4], size: [2, 2] }, { sprite: broken, at: [0, 4], size: [2, 2] }]);`,
    ],
    `deal(event) { event.piece = { id: 'dot', paint: [{ sprite: { image: sheet, part: [0, 0, 2, 2] } }] }; }`,
    `import sheet from './sheet.png'; import broken from './broken.png';`,
  ),
  // Green, and then white over blue.
  'gems/sheet.png': png(4, 2, (x, y) => (x < 2 ? [0, 255, 0, 255] : y ? [0, 0, 255, 255] : [255, 255, 255, 255])),
  'gems/broken.png': png().fill(0, 41, 50),
  'slate/index.ts': pluginText(
    'slate',
    `skin: { cell, backdrop, colors: { '#00FF00': exact }, grid: '#ff0' }`,
    `import cell from './cell.png'; import backdrop from './backdrop.png'; import exact from './exact.png';`,
  ),
  'slate/cell.png': png(8, 8, (_, y) => (y === 0 ? [255, 255, 255, 255] : [128, 128, 128, 255])),
  'slate/backdrop.png': png(8, 8, () => [0, 0, 200, 255]),
  'slate/exact.png': png(8, 8, () => [0, 255, 255, 255]),
});

test('a hidden cell leaves no trace, in play, in a tray or as it locks', async (context) => {
  const page = await openPage(context, { settings: { patterns: true } });
  await startGame(page, await site(), 'faint');
  const points = [0, 1, 3, 4, 7, 2].map((x) => [x + 0.16, 0.7]);
  await boardShows(page, [[0.5, 3.4, 'green']]);
  const pixels = await pixelsAt(page, BOARD, 8, points);
  const [ground, faint] = pixels.slice(-2);
  expect(pixels.slice(0, 4)).toEqual([ground, ground, ground, ground]);
  expect(faint[0] > 60 && faint[0] < 110).toBe(true);
  const lit = page.evaluate(async () => {
    const canvases = [...document.querySelectorAll('.glass canvas, .next canvas')] as HTMLCanvasElement[];
    for (let frame = 0; frame < 40; frame++) {
      await new Promise(requestAnimationFrame);
      for (const canvas of canvases)
        if (canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)) return true;
    }
    return false;
  });
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  expect(await lit).toBe(false);
});

test('one cell fades while its neighbour stays', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'faint');
  await press(page, 'b');
  await boardShows(page, [[1.5, 3.4, 'green']]);
  await boardShows(page, [
    [0.5, 3.4, 'green'],
    [1.5, 3.4, 'dark'],
  ]);
});

test('a group is one shape in its own colours, and an outline is only the edge of the stack', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'looks');
  await boardShows(page, [
    [0.99, 0.99, 'green'],
    [1.01, 1.02, 'blue'],
    [1.99, 0.5, 'dark'],
    [2.07, 0.09, 'dark'],
  ]);
  await press(page, 'b');
  await boardShows(page, [
    [0.5, 0.5, 'dark'],
    [1.96, 0.5, 'dark'],
    [2.96, 0.5, 'green'],
    [1.5, 1.96, 'blue'],
  ]);
  const top = Array.from({ length: 24 }, (_, n) => [(n % 8) + 0.5, 7.4 + (n >> 3)]);
  expect(await colorsAt(page, BOARD, 8, top)).toContain('red');
});

test('cells are plain until their sprites load, and then crisp, with nothing of the sheet around them', async (context) => {
  const page = await openPage(context);
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/api/assets/*', (route) => released.then(() => route.continue()));
  await startGame(page, await site(), 'gems');
  await boardShows(page, [
    [0.5, 0.4, 'red'],
    [5, 4.5, 'dark'],
  ]);
  release();
  await boardShows(page, [
    [0.5, 0.4, 'green'],
    [5, 4.5, 'blue'],
    [1.5, 0.4, 'red'],
    [1, 5, 'dark'],
  ]);
  expect(
    await pixelsAt(page, BOARD, 8, [
      [0.99, 0.5],
      [4.01, 4.97],
      [4.01, 5.03],
    ]),
  ).toEqual([
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 255, 255],
  ]);
  await eventually(() => colorsAt(page, '.next canvas', 1, [[0.5, 0.27]])).toEqual(['green']);
});

test("a skin tints its cell, comes after a game's sprites, and keeps the patterns", async (context) => {
  const page = await openPage(context, { settings: { skin: 'slate' } });
  await startGame(page, await site(), 'gems');
  await boardShows(page, [
    [0.5, 0.5, 'green'],
    [1.5, 0.5, 'red'],
    [1.5, 0.95, 'white'],
    [7.5, 2.5, 'blue'],
    [7, 2.5, 'yellow'],
  ]);
  const other = await openPage(context, { settings: { skin: 'slate', patterns: true } });
  await startGame(other, await site(), 'faint');
  await boardShows(other, [
    [0.05, 3.1, 'cyan'],
    [0.3, 3.5, 'dark'],
    [1.5, 0.95, 'blue'],
  ]);
});

test("with pictures off, a game's sprites go and the player's skin stays", async (context) => {
  const page = await openPage(context, { settings: { skin: 'slate', modPictures: false } });
  await startGame(page, await site(), 'gems');
  await boardShows(page, [
    [0.5, 0.5, 'red'],
    [0.5, 0.95, 'white'],
    [5.5, 5.5, 'blue'],
  ]);
});

test('a picture that stands still comes once the server gives it again', async (context) => {
  const page = await openPage(context);
  await page.route('**/api/assets/*', (route) => route.abort());
  await startGame(page, await site(), 'gems');
  await page.waitForLoadState('networkidle');
  await press(page, 'Escape');
  await boardShows(page, [[5, 4.5, 'dark']]);
  await page.unroute('**/api/assets/*');
  await expect.poll(() => colorsAt(page, BOARD, 8, [[5, 4.5]])).toEqual(['blue']);
});
