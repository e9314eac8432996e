import { expect, test } from 'vitest';
import { openPage, PHONE, phaseIs, siteWith, startGame } from '../support/browser.ts';
import { png } from '../support/media.ts';
import { BOARD, boardShows, colorsAt, pixelsAt, sceneText } from './pixels.ts';
import { eventually, press, statBecomes } from './support.ts';

const many = (count: number, drawing: string) =>
  `game.draw('a', Array.from({ length: ${count} }, (_, n) => (${drawing})));`;
const scribble = (points: number, reach = 8) =>
  `Array.from({ length: ${points} }, () => [Math.random() * ${reach}, Math.random() * ${reach}])`;
const HOSTILE = [
  many(2000, `{ sprite: fog, at: [0, 0], size: [8, 10], opacity: 0.5 }`),
  many(2000, `{ text: 'W@'.repeat(20), at: [0, 0], size: 200 - n / 20, stroke: '#f008', strokeWidth: 200 }`),
  many(2000, `{ text: 'many small letters ' + n, at: [0, n / 250], size: 0.1 + n / 2000 }`),
  many(1, `{ polygon: ${scribble(12_000)}, fill: '#f008', stroke: '#0f08', strokeWidth: 200 }`),
  many(12, `{ polygon: ${scribble(1000, 0.3)}, fill: '#f008', stroke: '#0f08' }`),
  many(200, `{ line: ${scribble(60)}, strokeWidth: 1, stroke: '#0f08' }`),
  many(2000, `{ circle: [4, 4, 10000], stroke: '#00f8', fill: '#f008', strokeWidth: 200 }`),
].map((step, index) => `${step} game.show('Step', ${index});`);

const site = siteWith({
  'shapes.ts': sceneText('shapes', [
    `game.board.set(0, 0, { color: '#f00' }); game.board.set(1, 0, { color: '#f00' });
    game.draw('a', [{ rect: [0, 0, 3, 1], fill: '#00f' }], 'under');
    game.draw('b', [{ circle: [1.5, 0.5, 0.4], fill: '#0f0' }, { line: [[0, 3], [2, 3]], strokeWidth: 0.5 },
      { polygon: [[5, 2], [8, 2], [8, 5]], stroke: '#ff0', strokeWidth: 0.3 }, { text: '█', at: [3, 6], align: 'right', fill: '#0ff' }]);`,
    `game.draw('b', null);`,
    `game.setRules({ fallsTowards: 'up' });`,
  ]),
  'panels.ts': sceneText('panels', [
    `game.resize({ width: 10, height: 20 });`,
    `for (const side of ['left', 'right']) game.draw(side, [{ rect: [0, 0, 1, 2], fill: '#0f0' }, { circle: [4, 9, 1] }], side);`,
    `game.draw('left', null);`,
  ]),
  'glides.ts': sceneText('glides', [
    `game.draw('still', [{ circle: [7, 0.5, 0.4] }]); game.draw('a', [{ rect: [0, 2, 1, 1], id: 'box' }]);`,
    `game.draw('a', [{ rect: [0, 2, 8, 1], id: 'box', glide: 600 }]);`,
  ]),
  'effects.ts': sceneText(
    'effects',
    [''],
    `tick(_, game) {
      game.effect({ flash: '#fff' }); game.effect({ shake: 5000 }); game.effect({ burst: [4, 4], color: '#0f0' });
    }`,
  ),
  'hostile/index.ts': sceneText('hostile', HOSTILE, '', `import fog from './fog.png';`),
  'hostile/fog.png': png(512, 512, (x) => [x, 0, 0, 128]),
});

test('shapes lie under and over the cells, go with their layer, and turn with the board', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'shapes');
  // biome-ignore format: a list of points
  await boardShows(page, [
    [0.5, 0.4, 'red'], [1.5, 0.5, 'green'], [2.5, 0.5, 'blue'], [1, 3, 'white'],
    [6.5, 2, 'yellow'], [7, 3, 'dark'], [2.7, 6.3, 'cyan'], [3.3, 6.3, 'dark'],
  ]);
  await press(page, 'b');
  await boardShows(page, [
    [1.5, 0.4, 'red'],
    [1, 3, 'dark'],
  ]);
  await press(page, 'b');
  await boardShows(page, [
    [5.5, 9.5, 'blue'],
    [2.5, 0.5, 'dark'],
  ]);
});

test.for([{}, PHONE])('panels fit on the screen, and the board stays as it was', async (options, context) => {
  const page = await openPage(context, options);
  await startGame(page, await site(), 'panels');
  const board = () => page.locator(BOARD).boundingBox();
  await eventually(async () => (await board()).width).toBeGreaterThan(190);
  const before = await board();
  await press(page, 'b');
  for (const side of ['left', 'right']) {
    const panel = `[data-side="${side}"] canvas`;
    await eventually(() =>
      colorsAt(page, panel, 6, [
        [0.5, 1.5],
        [1.5, 1.5],
      ]),
    ).toEqual(['green', 'dark']);
    const { x, width } = await page.locator(panel).boundingBox();
    expect(x >= 0 && x + width <= page.viewportSize().width).toBe(true);
    expect(x + width <= before.x || x >= before.x + before.width).toBe(true);
    if (options !== PHONE) expect(width).toBe(0.6 * before.width);
  }
  await press(page, 'b');
  await page.locator('[data-side="left"] canvas').waitFor({ state: 'hidden' });
  const after = await board();
  expect(after.width).toBe(before.width);
  expect(after.x).toBeCloseTo(before.x, 0);
});

test('a drawing glides while another layer is left alone, and waits in a pause', async (context) => {
  const page = await openPage(context);
  await page.addInitScript(() => {
    window.circles = 0;
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      const { arc } = prototype;
      prototype.arc = function (...numbers) {
        window.circles++;
        arc.apply(this, numbers);
      };
    }
  });
  await startGame(page, await site(), 'glides');
  await boardShows(page, [[0.5, 2.5, 'white']]);
  await press(page, 'b');
  const circles = await page.evaluate(() => window.circles);
  await boardShows(page, [
    [1.3, 2.5, 'white'],
    [7.9, 2.5, 'dark'],
  ]);
  await press(page, 'Escape');
  await phaseIs(page, 'paused');
  const picture = async () => {
    await page.waitForTimeout(700);
    return page.locator(BOARD).evaluate((canvas) => canvas.toDataURL());
  };
  await picture();
  const waiting = await picture();
  expect((await picture()) === waiting).toBe(true);
  await boardShows(page, [[7.9, 2.5, 'dark']]);
  expect(await page.evaluate(() => window.circles)).toBe(circles);
});

test('with reduced motion it is there at once', async (context) => {
  const page = await openPage(context, { reducedMotion: 'reduce' });
  await startGame(page, await site(), 'glides');
  await press(page, 'b');
  await boardShows(page, [[1.3, 2.5, 'white']]);
  expect(await colorsAt(page, BOARD, 8, [[7.9, 2.5]])).toEqual(['white']);
});

/**
 * The frames' times at which the corner grew brighter, and the furthest that the board moved. It watches for 2.5 seconds,
 * and then until it has seen at least this much.
 */
function watchEffects(page, least = { flashes: 0, cells: 0 }) {
  return page.locator('.glass canvas').evaluate(async (canvas, least) => {
    const seen = { flashes: [], cells: 0 };
    const { x } = canvas.parentElement.getBoundingClientRect();
    let last = 255;
    const end = performance.now() + 2500;
    while (performance.now() < end || seen.flashes.length < least.flashes || seen.cells < least.cells) {
      const now = await new Promise(requestAnimationFrame);
      const alpha = canvas.getContext('2d').getImageData(0, 0, 1, 1).data[3];
      if (alpha > last) seen.flashes.push(now);
      last = alpha;
      seen.cells = Math.max(seen.cells, Math.abs(canvas.getBoundingClientRect().x - x) / (canvas.clientWidth / 8));
    }
    return seen;
  }, least);
}

test('a game that flashes and shakes in every frame gets three flashes a second, and one cell', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'effects');
  const { flashes, cells } = await watchEffects(page, { flashes: 6, cells: 0.3 });
  for (let n = 3; n < flashes.length; n++) expect(flashes[n] - flashes[n - 3]).toBeGreaterThanOrEqual(1000);
  expect(cells).toBeLessThan(1.1);
});

test.for([{ modEffects: false }, { motion: 'reduced' }])('with %o it gets none', async (settings, context) => {
  const page = await openPage(context, { settings });
  await startGame(page, await site(), 'effects');
  const { flashes, cells } = await watchEffects(page);
  expect([flashes, cells < 0.1]).toEqual([[], true]);
  expect((await pixelsAt(page, '.glass canvas', 8, [[4, 4]]))[0][3]).toBe(0);
});

test('drawings that would take minutes leave the page answering', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'hostile');
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  for (let step = 0; step < HOSTILE.length; step++) {
    const before = await busySeconds();
    await statBecomes(page, 'Step', String(step));
    await page.waitForTimeout(300);
    await pixelsAt(page, BOARD, 8, [[4, 4]]);
    await phaseIs(page, 'running');
    expect((await busySeconds()) - before, `step ${step}`).toBeLessThan(1);
    await press(page, 'b');
  }
});

test('a rival and a later viewer of the match see the drawings', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/?screen=lobby&v=shapes`);
  await page.getByRole('link', { name: 'Play against friends' }).click();
  await page.getByRole('button', { name: 'Open a room' }).click();
  const other = await openPage(context);
  await other.goto(await page.getByLabel("The room's link").inputValue());
  for (const [seat, each] of [page, other].entries()) {
    await each.getByLabel('Your name').fill(`Seat ${seat}`);
    await each.getByRole('button', { name: 'Ready', exact: true }).click();
  }
  await phaseIs(page, 'running');
  const rival = () =>
    colorsAt(other, '.rival canvas >> nth=0', 8, [
      [1.5, 0.4],
      [2.5, 0.5],
    ]);
  await eventually(rival).toEqual(['green', 'blue']);
  await press(page, 'b');
  await eventually(rival).toEqual(['red', 'blue']);
  for (let n = 0; n < 12; n++) await press(page, 'Space');
  const again = await other.getByRole('link', { name: 'Watch it again' }).getAttribute('href');
  await other.goto(new URL(again, other.url()).href);
  await other.getByRole('slider', { name: 'Time' }).waitFor();
  await eventually(rival).toEqual(['red', 'blue']);
});

test.for([{}, PHONE])(
  'a meter against the board takes only a strip, as high as the board',
  async (options, context) => {
    const page = await openPage(context, options);
    await startGame(page, await site(), 'guideline%2Bversus');
    const strip = page.locator('[data-side="left"] canvas');
    await eventually(async () => {
      const [board, { width, height }] = [await page.locator(BOARD).boundingBox(), await strip.boundingBox()];
      return [Math.round((20 * width) / board.width), Math.round((10 * height) / board.width)];
    }).toEqual([1, 20]);
  },
);

test('the lobby shows the drawings of a game that has no pieces, and offers the bot for it', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/?screen=lobby&v=well`);
  const picture = '[aria-label="The board at the start"] >> nth=-1';
  await eventually(async () => (await pixelsAt(page, picture, 2, [[1, 1]]))[0][3]).toBe(255);
  await page.getByRole('link', { name: 'Watch the bot' }).waitFor();
});

test.for(['well', 'guideline'])('on the smallest phone the buttons of %s are whole', async (variant, context) => {
  const page = await openPage(context, { ...PHONE, viewport: { width: 320, height: 520 } });
  await startGame(page, await site(), variant);
  const { y, height } = await page.locator('.touch').boundingBox();
  expect(y + height).toBeLessThanOrEqual(520);
  const lines = await page.locator('.touch button', { hasText: 'Drop' }).evaluate((button) => {
    const range = document.createRange();
    range.selectNodeContents(button);
    return range.getClientRects().length;
  });
  expect(lines).toBe(1);
});
