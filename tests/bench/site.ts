// A real server on loopback, for the benchmarks.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../host/package.ts';
import { openSqlite } from '../../host/store/sqlite.ts';
import type { Db } from '../../host/store/tables.ts';

/** `db` is a second connection to its database, for setting a scene. `build` is the folder of the build that serves. */
export async function withServer<T>(
  args: string[],
  work: (url: string, db: Db) => Promise<T>,
  build = ROOT,
): Promise<T> {
  const cwd = mkdtempSync(join(tmpdir(), 'minosmith-bench-'));
  const flags = ['--port', '0', '--rate-limit', '0', '--log-level', 'error', ...args];
  const child = spawn(process.execPath, [join(build, 'dist', 'cli.js'), 'serve', ...flags], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  try {
    const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
    const url = /http:\S+/.exec(String(line))?.[0];
    if (!url) throw new Error('The server did not start.');
    const db = openSqlite(join(cwd, 'data'));
    return await work(url, db).finally(() => db.destroy());
  } finally {
    child.kill();
    await exited;
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** By name, with any labels. */
export async function readMetrics(url: string) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  return Object.fromEntries(lines.map((line) => line.split(' ')));
}

/** Milliseconds to the last byte. */
export async function timeGet(url: string): Promise<number> {
  const start = performance.now();
  const response = await fetch(url);
  await response.arrayBuffer();
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return performance.now() - start;
}
