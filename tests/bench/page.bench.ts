// What the play page weighs, and what a frame costs with drawings or a skin. against/frames.ts has the plain game.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { ROOT } from '../../host/package.ts';
import { png } from '../support/media.ts';
import { play, reportFrames, watchFrames, withPage } from './chromium.ts';
import { report } from './measure.ts';
import { withServer } from './site.ts';

/**
 * Keeps 18 rows filled in seven colours. A piece vanishes as it locks, and every other one clears the lowest two rows,
 * so that the whole stack moves. Its own work is measured with the game's, so it does little.
 */
const FULL_BOARD = `
const COLORS = ['#3ec6c0', '#f2c14e', '#a879e8', '#84c45a', '#ec5f7a', '#5b8cf0', '#f08c4a'];
const cellOf = (group) => ({ color: COLORS[group % 7], group });
const ROWS = COLORS.map((_, y) => Array.from({ length: 10 }, (_, x) => (x === 0 ? null : cellOf((x >> 1) + 5 * y))));
let made = 0;
function fill(_event, { board, stats }) {
  for (let y = made - stats.lines; y < 18; y++, made++) {
    const row = ROWS[(made >> 1) % 7];
    for (let x = 1; x < 10; x++) board.set(x, y, row[x]);
  }
}
export default {
  id: 'full-board',
  ready: fill,
  settled: fill,
  lock({ cells }, { board, stats }) {
    for (const [x, y] of cells) board.set(x, y, null);
    if (stats.pieces % 2 === 0) for (const y of [0, 1]) board.set(0, y, ROWS[0][1]);
  },
};`;

const SKIN = `
import backdrop from './backdrop.png';
import cell from './cell.png';
export default { id: 'bench-skin', skin: { cell, backdrop, grid: '#ffffff20' } };`;

/** Rectangles, circles, triangles and lines in equal parts. They are drawn once, or again every so many frames. Long gaps glide. */
const DRAWINGS = `
const COLORS = ['#3ec6c0', '#f2c14e', '#a879e8', '#84c45a', '#ec5f7a', '#5b8cf0', '#f08c4a'];
function drawingsAt(shift, glide) {
  return Array.from({ length: 2000 }, (_, n) => {
    const [x, y] = [(n % 32) * 0.28 + shift, (n >> 5) * 0.31];
    const shapes = [
      { rect: [x, y, 0.25, 0.25] },
      { circle: [x, y, 0.12] },
      { polygon: [[x, y], [x + 0.25, y], [x, y + 0.25]] },
      { line: [[x, y], [x + 0.2, y + 0.2]] },
    ];
    return { ...shapes[n % 4], fill: COLORS[n % 7], ...(glide && { id: 'd' + n, glide }) };
  });
}
let pictures;
export default {
  id: 'drawings',
  options: { every: { label: 'Frames between pictures', default: 0, min: 0, max: 600 } },
  rules: { gravity: 0 },
  ready(_event, game) {
    const { every } = game.options;
    pictures = [0, 1].map((shift) => drawingsAt(shift, every > 100 && every));
    game.draw('all', pictures[0]);
  },
  tick(_event, game) {
    const { every } = game.options;
    if (every > 0 && (game.frame - 1) % every === 0) game.draw('all', pictures[((game.frame - 1) / every + 1) % 2]);
  },
};`;

/** Every answer that the page and its worker get on a first visit, up to the first piece's lock. */
async function reportSize(page: Page, url: string): Promise<void> {
  const bodies = new Map<string, Promise<Buffer>>();
  const keep = (response) =>
    bodies.set(
      new URL(response.url()).pathname,
      response.body().catch(() => refetch(response)),
    );
  // The browser keeps no body for some of a worker's requests.
  const refetch = async (response) => Buffer.from(await (await fetch(response.url())).arrayBuffer());
  page.context().on('response', keep);
  await play(page, url, 'guideline');
  await page.keyboard.press('Space');
  await page.locator('.stats div:has(dt:text-is("Pieces")) dd:text-is("1")').waitFor();
  page.context().off('response', keep);
  if (![...bodies.keys()].join().includes('/game.worker-')) throw new Error("The worker's requests were not seen.");
  let [client, data] = [0, 0];
  for (const [path, body] of bodies) {
    const size = path.endsWith('.wasm') ? 0 : gzipSync(await body).length / 1000;
    if (path.startsWith('/api/')) data += size;
    else client += size;
  }
  report(`the play page's ${bodies.size - 1} requests, without the .wasm`, [client + data], 'KB gzipped', {
    atMost: 110,
  });
  report('of which plugins and other data', [data], 'KB gzipped');
}

async function reportDrawings(page: Page, url: string): Promise<void> {
  for (const [how, every] of [
    ['standing', 0],
    ['gliding', 240],
  ] as const) {
    await play(page, url, `guideline+drawings:every=${every}`);
    const { both } = await watchFrames(page, 95);
    report(`script time at p95, with 2,000 drawings ${how}`, both, 'of a frame', { atMost: 0.25 });
  }
  // A game cannot keep up with doing this in each frame, so the frames that do it are measured among idle ones.
  await play(page, url, 'guideline+drawings:every=30');
  const replaced = await watchFrames(page, 99);
  report("replacing all 2,000, in the page's script", replaced.page, 'of a frame');
  report('and in the worker', replaced.workers, 'of a frame');
}

/** A plugins folder that holds `full-board`, `drawings` and `bench-skin`. */
export function fullBoardFolder(): string {
  const plugins = join(ROOT, '.build', 'bench-plugins');
  const skin = join(plugins, 'bench-skin');
  mkdirSync(skin, { recursive: true });
  writeFileSync(join(skin, 'index.js'), SKIN);
  writeFileSync(
    join(skin, 'cell.png'),
    png(64, 64, (x, y) => [96 + x, 96 + y, 128, 255]),
  );
  writeFileSync(
    join(skin, 'backdrop.png'),
    png(512, 1024, (x, y) => [x >> 3, y >> 4, 48, 255]),
  );
  writeFileSync(join(plugins, 'drawings.js'), DRAWINGS);
  writeFileSync(join(plugins, 'full-board.js'), FULL_BOARD);
  return plugins;
}

export default function run() {
  return withServer(['--plugins', fullBoardFolder()], (url) =>
    withPage(async (page) => {
      await reportSize(page, url);
      await reportDrawings(page, url);
      await page.evaluate(() => localStorage.setItem('minosmith.settings', '{"version":1,"skin":"bench-skin"}'));
      let seen = 0;
      const images = page.waitForResponse((response) => response.url().includes('api/assets/') && ++seen === 2);
      await Promise.all([play(page, url, 'guideline+full-board'), images]);
      await reportFrames('on a full guideline board with a skin', page, 0.08);
    }),
  );
}
