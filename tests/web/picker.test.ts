import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createRandom } from '../../core/random.ts';
import { listingOf } from '../../core/stack/listing.ts';
import { isLibrary } from '../../core/stack/services.ts';
import { openGame } from '../../host/index.ts';
import { DIST, sandbox } from '../../host/package.ts';
import { resolveLocal, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { Listings, loadCatalogue } from '../../web/game/listings.ts';
import { GameWorker } from '../../web/game/worker/worker.ts';
import { recentVariants, starredVariants } from '../../web/ui/picker/remembered.ts';
import { withGame } from '../../web/ui/picker/stacking.ts';
import { findSurprise } from '../../web/ui/picker/surprise.ts';

const plugins = [...shippedCatalogue().plugins.values()];
const listings = new Listings().add(
  plugins.map((plugin) => ({ ...listingOf(plugin), origin: 'host', publisher: null })),
);

function stub(name: string, value: unknown): void {
  vi.stubGlobal(name, value);
  onTestFinished(() => void vi.unstubAllGlobals());
}

test.each([
  ['nes+cascade', 'nes', 'nes+cascade'],
  ['nes+cascade', 'sprint', 'nes+sprint+cascade'],
  ['nes+ultra+cascade', 'sprint', 'nes+sprint+cascade'],
  ['nes+sprint:lines=20', 'sprint', 'nes+sprint:lines=20'],
  ['nes:level=9', 'sprint', 'nes:level=9+sprint'],
  ['sprint+cascade', 'ultra', 'guideline+ultra+cascade'],
  ['pairs', 'sprint', 'sprint'],
  ['nes+cascade', 'pairs', 'pairs'],
])('%s and a click on the card of %s give %s', (variant, id, expected) => {
  expect(withGame(variant, listings.get(id), listings, () => true)).toBe(expected);
});

test('a goal that does not fit the game takes its place, and the other rules stay', () => {
  expect(withGame('pairs+ultra+invisible', listings.get('puzzles'), listings, () => false)).toBe('puzzles+invisible');
});

test('every shipped library is known as one, with hooks or without', () => {
  expect(listings.all.filter(isLibrary).map(({ id }) => id)).toEqual(['garbage', 'level', 'map-rules']);
});

test.each([
  ['before it answers', (signal) => new Promise((_, reject) => signal.addEventListener('abort', reject))],
  [
    'in the middle of its answer',
    async (signal) => new Response(new ReadableStream().pipeThrough(new TransformStream(), { signal })),
  ],
])('the list of games gives up on a server that hangs %s', async (_, hang) => {
  const patience = new AbortController();
  stub('AbortSignal', { timeout: () => patience.signal });
  stub('fetch', (_path, { signal }) => hang(signal));
  const loading = loadCatalogue({ kind: 'game' });
  patience.abort();
  await expect(loading).rejects.toMatchObject({ code: 'unreachable' });
});

test('the build leaves a picture of each shipped game and mix under its hash', () => {
  const { mixes, pictures } = JSON.parse(readFileSync(join(DIST, 'web/showcase.json'), 'utf8'));
  const games = listings.all.flatMap(({ id, playable }) => (playable ? id : []));
  expect(mixes.length).toBeGreaterThan(2);
  expect([...games, ...mixes].filter((variant) => !pictures[resolveLocal(variant).hash])).toEqual([]);
});

test.each([1, 2, 3])('surprise %i is a game with rules on it, and plays', async (seed) => {
  stub('fetch', async (path: string) => Response.json(plugins.find(({ hash }) => path.includes(hash))));
  const worker = new GameWorker(sandbox());
  const call = async (method, ...args) => worker[method](...args);
  const variant = await findSurprise({ call }, listings, 'guideline', createRandom(seed));
  expect(variant).toContain('+');
  const game = await openGame(variant);
  game.tick(120);
  expect(game.result).toBeNull();
});

test('starred and recent variants open as they were stored, and only the latest recent ones stay', () => {
  const stored = JSON.parse(readFileSync(new URL('../fixtures/lobby-variants-1.json', import.meta.url), 'utf8'));
  const methods = {
    getItem: (key) => stored[key],
    setItem: (key, text) => Reflect.set(stored, key, text),
    removeItem: (key) => delete stored[key],
  };
  stub('localStorage', Object.setPrototypeOf(stored, methods));
  stub('location', { href: 'http://127.0.0.1/' });
  expect(starredVariants().all()).toEqual(['nes+big']);
  expect(recentVariants().all()).toEqual(['sprint:lines=20', 'pairs']);
  for (let lines = 1; lines <= 7; lines++) recentVariants().add(`dig:rows=${lines}`);
  expect(recentVariants().all().slice(7)).toEqual(['sprint:lines=20']);
  expect(starredVariants().all()).toEqual(['nes+big']);
});
