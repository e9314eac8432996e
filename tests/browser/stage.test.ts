// What stands around the board, and what is heard.
import { expect, test } from 'vitest';
import { openPage, siteWith, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { eventually, press, statBecomes } from './support.ts';

const site = siteWith({
  'cycle.ts': pluginText(
    'cycle',
    `playable: true,
    rules: { gravity: 0, previews: 3, hold: true },
    pieces: [
      { id: 'r', shape: ['#'], color: '#ff0000' },
      { id: 'g', shape: ['#'], color: '#00ff00' },
      { id: 'b', shape: ['#'], color: '#0000ff' },
    ],
    deal(event) { event.piece = { id: 'rrgbgbbr'[dealt++ % 8] }; },
    lock(_, game) {
      const n = game.stats.pieces;
      game.show('Heat', [null, 'warm', { value: 2, max: 5 }, 1234, null][n % 5]);
      for (const word of ['one', 'two', 'three', 'four']) game.announce(word);
    }`,
    'let dealt = 0;',
  ),
  'wordy.ts': pluginText(
    'wordy',
    `options: { fields: { label: 'Fields', default: 3, min: 1, max: 12 } },
    ready(_, game) {
      for (let n = 0; n < game.options.fields; n++)
        game.show('Hint ' + n, 'Keep the right column open for the long piece, and wait for it to come');
    }`,
  ),
});

/** Each slot as its label, and the strongest channel of the pixel at its middle. */
function slotsOf(page, tray: string): Promise<string[]> {
  return page.locator(`.${tray} canvas:visible`).evaluateAll((canvases) =>
    canvases.map((canvas) => {
      const [r, g, b] = canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
      return `${canvas.ariaLabel} ${'rgb'[[r, g, b].indexOf(Math.max(r, g, b))]}`;
    }),
  );
}

const slots = (ids: string) => [...ids].map((id) => `Piece ${id} ${id}`);

test('the trays follow the queue and the held piece, through repeats', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'cycle');
  const dealt = 'rrgbgbbr'.repeat(2);
  for (let i = 1; i <= 9; i++) {
    await eventually(() => slotsOf(page, 'next')).toEqual(slots(dealt.slice(i, i + 3)));
    await press(page, 'Space');
  }
  expect(await slotsOf(page, 'hold')).toEqual([]);
  await press(page, 'c');
  await page.locator('.hold[data-spent]').waitFor();
  expect(await slotsOf(page, 'hold')).toEqual(slots('r'));
  await press(page, 'Space');
  await page.locator('.hold:not([data-spent])').waitFor();
  await press(page, 'r');
  await eventually(() => slotsOf(page, 'hold')).toEqual([]);
  expect(await slotsOf(page, 'next')).toEqual(slots('rgb'));
});

test('a field comes, changes its kind and goes, and only the latest three announcements show', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'cycle');
  const heat = () => page.locator('.stats div:has(dt:text-is("Heat")) dd').allTextContents();
  const seen = [];
  for (let pieces = 1; pieces <= 5; pieces++) {
    await press(page, 'Space');
    await statBecomes(page, 'Pieces', String(pieces));
    seen.push([...(await heat()), await page.locator('.stats progress').count()]);
    expect(await page.locator('.callouts p').count()).toBeLessThanOrEqual(3);
  }
  expect(seen).toEqual(expect.arrayContaining([['warm', 0], ['2 / 5', 1], ['1,234', 0], [0]]));
  await eventually(() => page.locator('.callouts p').count()).toBe(0);
});

test('a sound that was heard once is played from a recording that is not silent', async (context) => {
  const page = await openPage(context, { settings: { volume: 50 } });
  await page.addInitScript(() => {
    window.peaks = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      window.peaks.push(Math.max(...this.buffer.getChannelData(0)));
      start.call(this);
    };
  });
  await startGame(page, await site(), 'cycle');
  await eventually(async () => {
    await press(page, 'ArrowLeft ArrowRight');
    return page.evaluate(() => window.peaks[0] ?? 0);
  }).toBeGreaterThan(0.03);
});

test.for(['guideline+wordy', 'guideline+wordy:fields=12', 'guideline+board:width=30+wordy:fields=12', 'puzzles'])(
  'in %s, every field can be read on any screen',
  async (variant, context) => {
    const page = await openPage(context);
    await startGame(page, await site(), variant);
    for (const [width, height] of [
      [1100, 700],
      [320, 520],
      [390, 780],
      [700, 360],
    ]) {
      await page.setViewportSize({ width, height });
      const cutOff = () =>
        page.locator('.stats > div').evaluateAll((lines) =>
          lines.flatMap((line) => {
            if (line.parentElement.dataset.crowded !== undefined) line.parentElement.scrollTop = line.offsetTop;
            const { left, right, top } = line.getBoundingClientRect();
            const stage = line.closest('.stage').getBoundingClientRect();
            const scrolls = line.parentElement.scrollTop > 0;
            return left < 0 || right > innerWidth || (!scrolls && top > stage.bottom) ? line.textContent : [];
          }),
        );
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      await expect.poll(cutOff, { message: `${width} by ${height}` }).toEqual([]);
    }
  },
);
