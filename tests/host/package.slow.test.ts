// Minosmith as its users get it. It is packed from a copy, as packing rebuilds the dist/ that other tests are using.

import { execFile } from 'node:child_process';
import { hash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../../host/package.ts';
import { TEMPLATES } from '../../host/plugins/defaults.ts';
import { minosmith, startServer } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { needProgram } from '../support/needs.ts';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const INSTALL_MS = 600_000;
// `npm test` describes this checkout in variables that another npm would obey.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)|^NODE_TEST/i.test(name),
  ),
);

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

function copyOfSource(): string {
  const copy = folderWith();
  const filter = (path: string) => !/^(node_modules|dist|data|\.build|\.git)$/.test(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

async function tarball(): Promise<string> {
  const copy = copyOfSource();
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const [{ filename }] = JSON.parse(await run(copy, 'npm', 'pack', '--json'));
  return join(copy, filename);
}

/** What committing the working tree would give, so that a source archive with no history can be tested too. */
async function gitUrl(): Promise<string> {
  const copy = copyOfSource();
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgsign=false'];
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  await run(copy, 'git', ...settings.flatMap((each) => ['-c', each]), 'commit', '--no-verify', '-qm', 'All');
  return `git+${pathToFileURL(copy)}`;
}

/** An empty project, into which the first test that asks for it installs the package. */
function projectWith(source: () => Promise<string>, program: string) {
  const home = folderWith({ 'package.json': '{ "private": true, "type": "module" }' });
  let installing: Promise<string> | undefined;
  return async (context) => {
    needProgram(context, [program], `Install ${program} to test the package.`);
    installing ??= source().then((address) => run(home, 'npm', 'install', '--prefer-offline', '--no-audit', address));
    await installing;
    return { home, cli: join(home, 'node_modules', '.bin', 'minosmith') };
  };
}

const [packed, cloned] = [projectWith(tarball, 'npm'), projectWith(gitUrl, 'git')];

describe.for([
  ['a tarball', packed],
  ['a git URL', cloned],
] as const)('installed from %s', { timeout: INSTALL_MS }, ([, project]) => {
  test('the command runs a game from any folder', async (context) => {
    const { cli } = await project(context);
    const report = JSON.parse(await run(folderWith(), cli, 'run', 'guideline', '--pieces', '20', '--json'));
    expect(report.stats.pieces).toBe(20);
  });

  test('it exports a game from any folder', async (context) => {
    const { cli } = await project(context);
    const folder = folderWith();
    await run(folder, cli, 'export', 'guideline+neon', '--out', 'site');
    expect(readFileSync(join(folder, 'site/index.html'), 'utf8')).toContain('<title>Guideline</title>');
  });

  test('it serves the game from any folder', async (context) => {
    const { cli } = await project(context);
    const server = await startServer([], { cli });
    onTestFinished(() => server.stop());
    for (const path of ['', 'main.js', 'sandbox.wasm', 'api/plugins'])
      expect([path, (await fetch(`${server.url}/${path}`)).status]).toEqual([path, 200]);
  });
});

test('both ways install the same files, so what holds for one holds for the other', async (context) => {
  const digests = ({ home }) => {
    const root = join(home, 'node_modules', 'minosmith');
    // The names of the client's chunks depend on where node_modules was at the build.
    const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(
      (path) => !/^(node_modules|dist.web|dist.client\.json)/.test(path) && statSync(join(root, path)).isFile(),
    );
    return Object.fromEntries(paths.map((path) => [path, hash('sha256', readFileSync(join(root, path)))]));
  };
  const fromGit = digests(await cloned(context));
  expect(Object.keys(fromGit)).toContain(join('dist', 'plugin.d.ts'));
  expect(fromGit).toEqual(digests(await packed(context)));
});

describe('once installed', () => {
  test.for(['NodeNext', 'Preserve'])(
    'its types resolve and catch mistakes, with module %s',
    async (module, context) => {
      const { home } = await packed(context);
      const use = `import { openGame } from 'minosmith';
      import { definePlugin } from 'minosmith/plugin';
      import gem from './gem.png';
      import pop from './POP.WAV';
      definePlugin({ id: 'art', skin: { cell: gem, sounds: { lock: pop } } });
      // @ts-expect-error
      pop.volume;
      // @ts-expect-error
      (await openGame('guideline')).rules.gravty;
      // @ts-expect-error
      definePlugin({ id: 'fog', lock(_event, game) { game.anounce('Fog'); } });`;
      writeFileSync(join(home, 'use.ts'), use);
      const flags = ['--noEmit', '--strict', '--target', 'ES2023', '--lib', 'ES2023', '--module', module];
      expect(await run(home, process.execPath, TSC, ...flags, 'use.ts')).toBe('');
    },
  );

  test.for(TEMPLATES)('the %s template passes check, its own test and the compiler', async (template, context) => {
    const { cli } = await packed(context);
    const cwd = folderWith();
    expect((await minosmith(['new', 'Ma règle', '--template', template], { cwd, cli })).code).toBe(0);
    const folder = join(cwd, 'Ma règle');
    expect(await run(folder, 'npm', 'run', 'check')).toContain('ok: ma-regle played');
    expect(await run(folder, process.execPath, '--test', '--test-reporter=tap')).toMatch(/# pass [12]\n# fail 0/);
    expect(await run(folder, process.execPath, TSC)).toBe('');
  });

  test('npm install in a new plugin keeps its link, and leaves Minosmith alone', async (context) => {
    const { cli } = await packed(context);
    const cwd = folderWith();
    await minosmith(['new', '.'], { cwd, cli });
    await run(cwd, 'npm', 'install', '--offline', '--no-audit');
    expect(existsSync(cli)).toBe(true);
    expect(readFileSync(join(cwd, 'node_modules/minosmith/dist/plugin.d.ts'), 'utf8')).toContain('definePlugin');
    expect(await run(cwd, 'npm', 'test', '--', '--test-reporter=tap')).toContain('# pass 2');
  });
});
