import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../../host/rooms/archive.ts';
import { Unreachable } from '../../../host/store/errors.ts';

const rowOf = (id: string, detail = '') => ({ id, listed: 0, created_at: 0, summary: '', detail });

/** Its database throws each of `failures` in turn, and then works. */
function archiveWith(...failures: Error[]) {
  const [stored, logs] = [[], []];
  async function add({ id }) {
    if (failures.length > 0) throw failures.shift();
    stored.push(id);
  }
  return {
    stored,
    logs,
    archive: new Archive({ add }, pino({}, { write: (line) => logs.push(JSON.parse(line).msg) })),
  };
}

test('matches wait out an outage and a full disk, and are stored in order', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { archive, stored } = archiveWith(
    new Unreachable('database'),
    Object.assign(new Error(), { code: 'SQLITE_FULL' }),
  );
  const keeping = Promise.all(['a', 'b'].map((id) => archive.keep(rowOf(id))));
  await vi.advanceTimersByTimeAsync(1000);
  expect([stored, archive.count]).toEqual([[], 2]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(await keeping).toEqual(['a', 'b']);
  expect([stored, archive.count]).toEqual([['a', 'b'], 0]);
  await archive.close();
});

test('a match that the database refuses for good holds up no other', async () => {
  const { archive, logs } = archiveWith(new Error('No.'));
  expect(await Promise.all(['a', 'b'].map((id) => archive.keep(rowOf(id))))).toEqual([null, 'b']);
  await archive.close();
  expect(logs).toEqual(['A match could not be stored.']);
});

test('what waits is bounded, and every loss is logged', async () => {
  const { archive, logs } = archiveWith(...Array(1000).fill(new Unreachable('database')));
  const large = 'x'.repeat(100 * 2 ** 20);
  void archive.keep(rowOf('a', large));
  expect(await archive.keep(rowOf('b', large))).toBeNull();
  await archive.close();
  expect(logs).toEqual([expect.stringContaining('128 MB'), expect.stringContaining('are lost')]);
});
