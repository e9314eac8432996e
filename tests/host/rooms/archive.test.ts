import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ROOT } from '../../../host/package.ts';
import { Archive } from '../../../host/rooms/archive.ts';
import { Unreachable, Unwritable } from '../../../host/store/errors.ts';
import { Spool } from '../../../host/store/spool.ts';
import { folderWith } from '../../support/files.ts';

/** While it is full, no new file can be written. */
const disk = vi.hoisted(() => ({ full: false }));
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  const noSpace = () => Promise.reject(Object.assign(new Error('No space.'), { code: 'ENOSPC' }));
  return { ...real, writeFile: (...args) => (disk.full ? noSpace() : real.writeFile(...args)) };
});

const rowOf = (id: string, detail = '') => ({ id, listed: 0, created_at: 0, summary: '', detail });

/** Its database is whatever `add` does, and then a list. */
function archiveIn(folder: string, add = async (_row): Promise<void> => {}) {
  const [stored, logs] = [[], []];
  const matches = { add: (row) => add(row).then(() => void stored.push(row)) };
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line).msg) });
  const archive = new Archive(matches, new Spool(folder), log);
  onTestFinished(() => archive.close());
  return { stored, logs, archive };
}

const away = () => Promise.reject(new Unreachable('database'));

test('matches wait out an outage, a lock and a full disk, and are stored in order', async () => {
  const full = Object.assign(new Error(), { code: 'SQLITE_FULL' });
  const failures = [new Unreachable('database'), new Unwritable('locked', null), full];
  const folder = folderWith();
  const { archive, stored } = archiveIn(folder, async () => {
    if (failures.length > 0) throw failures.shift();
  });
  expect(await Promise.all(['a', 'b'].map((id) => archive.keep(rowOf(id))))).toEqual(['a', 'b']);
  expect([stored, archive.count, readdirSync(folder)]).toEqual([[rowOf('a'), rowOf('b')], 0, []]);
});

test.for([
  ['fails', away],
  ['never answers', () => new Promise<void>(() => {})],
])('while the database %s, a match goes to a file, which another process stores', async ([, add]) => {
  const folder = folderWith();
  void archiveIn(folder, add).archive.keep(rowOf('a', 'inputs'));
  await expect.poll(() => readdirSync(folder)).toEqual(['match-a.json']);
  const next = archiveIn(folder);
  await next.archive.open();
  await expect.poll(() => readdirSync(folder)).toEqual([]);
  expect(next.stored).toEqual([rowOf('a', 'inputs')]);
});

test('a file of version 1 is stored, and a damaged one is set aside', async () => {
  const fixture = readFileSync(join(ROOT, 'tests/fixtures/waiting-match-1.json'));
  const folder = folderWith({ 'match-0.json': '{"vers', 'match-5d669c4260b25410bc22c8c5.json': fixture });
  const { archive, stored } = archiveIn(folder);
  await archive.open();
  await expect.poll(() => readdirSync(folder)).toEqual(['match-0.json.refused']);
  expect(stored).toMatchObject([{ id: '5d669c4260b25410bc22c8c5', listed: 1, summary: '{"winner":1}' }]);
});

test('a match that the database refuses for good is set aside, and holds up no other', async () => {
  const folder = folderWith();
  const { archive, logs } = archiveIn(folder, async ({ id }) => {
    if (id === 'a') throw new Error('No.');
  });
  expect(await Promise.all(['a', 'b'].map((id) => archive.keep(rowOf(id))))).toEqual([null, 'b']);
  expect([logs, readdirSync(folder)]).toEqual([['A match could not be stored.'], ['match-a.json.refused']]);
});

test('with no folder to write to, what waits in memory is bounded, and goes to a file once it can', async () => {
  const folder = join(folderWith({ blocked: '' }), 'blocked');
  const { archive, logs } = archiveIn(folder, away);
  void archive.keep(rowOf('a', 'inputs'));
  expect(await archive.keep(rowOf('b', 'x'.repeat(128 * 2 ** 20)))).toBeNull();
  expect(logs).toEqual([expect.stringContaining('only in memory'), expect.stringContaining('128 MB')]);
  rmSync(folder);
  await archive.close();
  expect(readdirSync(folder)).toEqual(['match-a.json']);
});

test('on a full disk a match takes the space that was kept for it', async () => {
  const folder = folderWith();
  const spool = new Spool(folder);
  await spool.reserve();
  disk.full = true;
  onTestFinished(() => {
    disk.full = false;
  });
  await spool.write(rowOf('a', 'inputs'));
  expect([await spool.read('a'), readdirSync(folder).length]).toEqual([rowOf('a', 'inputs'), 8]);
  await expect(spool.write(rowOf('b', 'x'.repeat(140_000)))).rejects.toMatchObject({ code: 'ENOSPC' });
});

test('a match that is being stored as the server stops stays in its file for the next start', async () => {
  const folder = folderWith();
  let fail: (error: Error) => void;
  const { archive, logs } = archiveIn(folder, () => {
    return new Promise((_, reject) => {
      fail = reject;
    });
  });
  void archive.keep(rowOf('a'));
  await archive.close();
  fail(new Error('driver has already been destroyed'));
  await archive.open();
  await archive.close();
  expect([archive.count, readdirSync(folder)]).toEqual([1, ['match-a.json']]);
  expect(logs).not.toContain('A match could not be stored.');
});

test('a match that is stored while its file is being written leaves no file, and is not counted again', async () => {
  const folder = folderWith();
  let answer: () => void;
  const { archive } = archiveIn(folder, () => {
    return new Promise((resolve) => {
      answer = resolve;
    });
  });
  const { write } = Spool.prototype;
  const slow = vi.spyOn(Spool.prototype, 'write').mockImplementationOnce(async function (row) {
    answer();
    await kept;
    await write.call(this, row);
  });
  onTestFinished(() => slow.mockRestore());
  const kept = archive.keep(rowOf('a'));
  expect(await kept).toBe('a');
  await archive.close();
  expect([archive.count, readdirSync(folder)]).toEqual([0, []]);
});
