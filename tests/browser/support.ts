import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { readLog } from '../../core/timeline/log.ts';
import { saveReplay, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';

/** One cell that never falls, starts in column 4, and says where it is. */
export const DOTS = {
  'dots.ts': pluginText(
    'dots',
    `name: 'Dots', playable: true,
    rules: { width: 9, height: 6, hiddenRows: 2, gravity: 0, lockDelay: 100000 },
    pieces: [{ id: 'dot', shape: ['#'], color: '#ff0000' }],
    actions: { ping: { label: 'Ping', key: 'KeyB' } },
    tick(_, game) { game.show('Column', game.piece?.x ?? '-'); },
    input(event, game) { if (event.action === 'ping' && event.down) game.announce('Pong <b>'); },`,
  ),
  'sideways.ts': pluginText('sideways', `rules: { fallsTowards: 'right' }`),
};

export async function replayIn(page) {
  return readReplay(readFileSync(await saveReplay(page)));
}

/** A log's keys, as '+left' and '-left'. */
export function keysOf(log: Uint8Array): string[] {
  return [...readLog(log)].flatMap((entry) => (entry.kind === 'key' ? (entry.down ? '+' : '-') + entry.action : []));
}

/** Pauses the game, and gives its keys. */
export async function keysIn(page): Promise<string[]> {
  return keysOf((await replayIn(page)).log);
}

export async function press(page, keys: string): Promise<void> {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

/** Drops pieces until the game is over. */
export async function topOut(page, key = 'Space'): Promise<void> {
  while (!(await page.locator('[data-phase="over"]').count())) await press(page, key);
}

export function eventually(read: () => unknown) {
  return expect.poll(read);
}

export function statBecomes(page, label: string, value: string): Promise<void> {
  return eventually(() => statOf(page, label)).toBe(value);
}

/** Until the service worker has the page, and has kept all that `variant` needs of the server at `url`. */
export async function keptForOffline(page, url: string, variant: string): Promise<void> {
  const hashes = (await clientAt(url).stack(variant)).entries.map(({ plugin }) => plugin.hash);
  const lacking = async (all: string[]) => {
    const copyOf = (path: string) => caches.match(path, { ignoreVary: true });
    const listed = ((await (await copyOf('api/plugins'))?.json()) ?? []).map(({ hash }) => hash);
    const code = await Promise.all(all.map((hash) => copyOf(`api/code/${hash}`)));
    return all.filter((hash, index) => !navigator.serviceWorker.controller || !code[index] || !listed.includes(hash));
  };
  await eventually(() => page.evaluate(lacking, hashes)).toEqual([]);
}

/** A server measures a stack before its first ticket, which on a busy machine takes longer than a page waits for one. */
export async function measureAhead(url: string, variant: string): Promise<void> {
  expect((await clientAt(url).get(`/api/heaviness?variant=${encodeURIComponent(variant)}`)).body.ranked).toBe(true);
}

/** Announcements fade in real time, so the page notes each as it comes. The function that this gives reads the notes. */
export async function noteAnnouncements(page): Promise<() => Promise<string[]>> {
  const notes = await page.locator('.callouts').evaluateHandle((callouts) => {
    const texts = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) texts.push(...Array.from(addedNodes, (node) => node.textContent));
    }).observe(callouts, { childList: true });
    return texts;
  });
  return () => notes.jsonValue();
}

/** So slow a repeat that a busy machine cannot turn a tap into a hold. */
export const TAPS_ONLY = { handling: { das: 60, arr: 60 } };

/** Runs in the page: the board's pure red and green cells as a picture, `columns` across. */
export function readCanvas(columns: number): string[] {
  const canvas = document.querySelector('.well canvas') as HTMLCanvasElement;
  const size = canvas.width / columns;
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return Array.from({ length: canvas.height / size }, (_, row) =>
    Array.from({ length: columns }, (_, column) => {
      const at = 4 * (Math.floor((row + 0.6) * size) * canvas.width + Math.floor((column + 0.5) * size));
      if (data[at] > 200 && data[at + 1] < 60) return '#';
      return data[at + 1] > 200 && data[at] < 60 ? 'g' : '.';
    }).join(''),
  );
}

export async function expectAccessible(page) {
  await page.evaluate(readFileSync(new URL('../../node_modules/axe-core/axe.min.js', import.meta.url), 'utf8'));
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}
