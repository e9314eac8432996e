// What the play page weighs, and what a frame of it costs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { ROOT } from '../../host/package.ts';
import { reportFrames, withPage } from './chromium.ts';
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

async function play(page: Page, url: string, variant: string): Promise<void> {
  await page.goto(`${url}/?v=${variant}`);
  await page.locator('main .game[data-phase="running"]').waitFor();
}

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
  if (!bodies.has('/game.worker.js')) throw new Error("The worker's requests were not seen.");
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

/** A plugins folder that holds `full-board`. */
export function fullBoardFolder(): string {
  const plugins = join(ROOT, '.build', 'bench-plugins');
  mkdirSync(plugins, { recursive: true });
  writeFileSync(join(plugins, 'full-board.js'), FULL_BOARD);
  return plugins;
}

export default function run() {
  return withServer(['--plugins', fullBoardFolder()], (url) =>
    withPage(async (page) => {
      await reportSize(page, url);
      await play(page, url, 'guideline+full-board');
      await reportFrames('on a full guideline board', page);
    }),
  );
}
