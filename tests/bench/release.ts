// Builds an earlier commit from git, so that it can be measured beside this one.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../../host/package.ts';

export const FIRST_RELEASE = 'b18b610';

/** Returns its folder. The build is kept for the next run. */
export function buildCommit(name: string): string {
  const found = spawnSync('git', ['rev-parse', '--verify', '--end-of-options', `${name}^{commit}`], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  if (found.status !== 0)
    throw new Error(`Git knows no commit "${name}" here. A shallow clone lacks the earlier ones.`);
  const commit = found.stdout.trim();
  const folder = join(ROOT, '.build', 'commits', commit);
  if (existsSync(join(folder, '.build', 'stamp'))) return folder;
  mkdirSync(folder, { recursive: true });
  const input = execFileSync('git', ['archive', commit], { cwd: ROOT, maxBuffer: 2 ** 30 });
  execFileSync('tar', ['-x'], { cwd: folder, input });
  execFileSync('npm', ['ci', '--ignore-scripts'], { cwd: folder });
  execFileSync('npm', ['run', 'build'], { cwd: folder });
  return folder;
}

/** All that these source files of that build export. */
export async function importFrom(folder: string, files: string[]) {
  // A module is imported once for each name.
  const outfile = join(folder, '.build', `${randomUUID()}.js`);
  const contents = files.map((file) => `export * from './${file}';`).join('\n');
  const stdin = { contents, resolveDir: folder };
  await build({ stdin, outfile, bundle: true, platform: 'node', format: 'esm', packages: 'external' });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}
