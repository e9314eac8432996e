import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { columnsOf } from '../../core/stack/stats.ts';
import { padScore } from '../../web/ui/scores/score-format.ts';
import { storesAt } from '../../web/ui/scores/stored.ts';

const FIXTURE = JSON.parse(readFileSync(new URL('../fixtures/browser-runs-1.json', import.meta.url), 'utf8'));

function storageWith(items = {}, methods = {}) {
  const storage = Object.create({
    getItem: (key) => storage[key] ?? null,
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
    removeItem: (key) => delete storage[key],
    ...methods,
  });
  vi.stubGlobal('localStorage', Object.assign(storage, items));
  return storage;
}
afterEach(() => vi.unstubAllGlobals());

test('version 1 of the stored runs and tickets is read, and written the same', () => {
  storageWith(FIXTURE);
  const { runs, tickets } = storesAt('/');
  const [[run], [ticket]] = [runs.all(), tickets.all()];
  expect(run.request).toEqual({ ticket: 'spent', hash: 'abc', handling: { das: 8 }, frames: 120, log: 'AAEC' });
  expect(ticket).toMatchObject({ id: 'spare', seed: 7, player: 'someone' });
  const written = storageWith();
  runs.put('spent', run);
  tickets.put('spare', ticket);
  expect({ ...written }).toEqual(FIXTURE);
});

test('damaged records, newer ones and those of another site are left alone', () => {
  const others = {
    'minosmith.run/:cut': '{"version":1,"ende',
    'minosmith.run/:null': 'null',
    'minosmith.run/:empty': '{"version":1,"endedAt":1,"expiresAt":2,"request":null}',
    'minosmith.run/:newer': FIXTURE['minosmith.run/:spent'].replace('"version":1', '"version":2'),
    'minosmith.run/other/:spent': FIXTURE['minosmith.run/:spent'],
  };
  const storage = storageWith(others);
  expect(storesAt('/').runs.all()).toEqual([]);
  expect(storesAt('/other/').runs.all()).toHaveLength(1);
  expect({ ...storage }).toEqual(others);
});

test('a run that full storage will not take stays in memory', () => {
  const setItem = () => {
    throw new DOMException('Full', 'QuotaExceededError');
  };
  storageWith({}, { setItem });
  const { runs } = storesAt('/');
  const run = JSON.parse(FIXTURE['minosmith.run/:spent']);
  expect(runs.put('spent', run)).toBe(false);
  expect(runs.all()).toEqual([run]);
  runs.remove('spent');
  expect(runs.all()).toEqual([]);
});

test.for([
  [0, '00000000'],
  [1250, '00001250'],
  [1234567890, '1234567890'],
  [1e21, '1000000000000000000000'],
  [-40, '-00000040'],
  [2.5, '00000002.5'],
])('the score %d is shown as %s', ([score, text]) => {
  expect(padScore(score)).toBe(text);
});

test('a board shows what it is ranked by, and always the score', () => {
  expect(columnsOf({ by: [['frames', 'low']] })).toEqual(['frames', 'score']);
  expect(columnsOf({ by: [['score', 'high']] })).toEqual(['score']);
});
