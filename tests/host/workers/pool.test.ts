import { expect, onTestFinished, test } from 'vitest';
import { Busy, Pool } from '../../../host/workers/pool.ts';

const sourceOf = (text: string) => ({ entry: 'a.ts', files: { 'a.ts': text } });
const FINE = sourceOf("export default { id: 'fine' };");
const PATIENT = 120_000;

function openPool(queue: number): Pool {
  const pool = new Pool({ purpose: 'load this', threads: 1, queue });
  onTestFinished(() => pool.close());
  return pool;
}

test('the watchdog ends a job, running or queued, and the next one gets a new thread', async () => {
  const pool = openPool(2);
  await pool.run('load', FINE, PATIENT);
  const stuck = [1, 2].map(() => pool.run('load', sourceOf('for (;;);'), 1).catch((error) => error.message));
  const after = pool.run('load', FINE, PATIENT);
  expect(await Promise.all(stuck)).toEqual(Array(2).fill('It took too long to load this: the limit is 1 s.'));
  expect((await after).manifest.id).toBe('fine');
  expect(pool.load).toBe(0);
});

test('a job past the end of the queue is turned away, as are those that closing cuts short', async () => {
  const pool = openPool(1);
  const held = [1, 2].map(() => pool.run('load', FINE, PATIENT).catch((error) => error));
  await expect(pool.run('load', FINE, PATIENT)).rejects.toBeInstanceOf(Busy);
  await pool.close();
  for (const error of await Promise.all(held)) expect(error).toBeInstanceOf(Busy);
});
