import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';

const FIXTURE = JSON.parse(readFileSync(new URL('../fixtures/browser-games-1.json', import.meta.url), 'utf8'));

async function tabWith(items, methods = {}) {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
    removeItem: (key) => delete storage[key],
    ...methods,
  });
  vi.stubGlobal('sessionStorage', Object.assign(storage, items));
  vi.stubGlobal('location', new URL('http://localhost/'));
  vi.resetModules();
  return import('../../web/ui/kept-games.ts');
}
afterEach(() => vi.unstubAllGlobals());

test('version 1 of the kept games is read, and what is damaged is passed over', async () => {
  const { keptGame, setupOf } = await tabWith({ ...FIXTURE, 'minosmith.game/:bad': '{"version":1,"name":"bad"}' });
  const { now, undone } = keptGame('practice 1');
  expect(setupOf(now)).toEqual({ seed: 7, handling: { das: 8 }, from: { log: Uint8Array.of(0, 1, 2), frame: 120 } });
  expect(undone.map(({ seed }) => seed)).toEqual([6]);
  expect(keptGame('result 1').entry).toMatchObject({ id: 'spent' });
  expect(keptGame('bad')).toBeUndefined();
});

test('the game that was left longest makes room for a thirteenth', async () => {
  const { keepGame, keptGame } = await tabWith(FIXTURE);
  const { now } = keptGame('practice 1');
  for (let count = 0; count < 11; count++) keepGame({ name: `game ${count}`, now });
  expect(['practice 1', 'result 1', 'game 0'].map((name) => keptGame(name)?.name)).toEqual([
    undefined,
    'result 1',
    'game 0',
  ]);
});

test('where storage is full, the latest of a game lasts as long as the page', async () => {
  const { keepGame, keptGame } = await tabWith(FIXTURE, {
    setItem() {
      throw new Error('Full');
    },
  });
  keepGame({ name: 'practice 1', now: { ...keptGame('practice 1').now, frame: 500 } });
  expect(keptGame('practice 1').now.frame).toBe(500);
});
