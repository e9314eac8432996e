// Builds dist/. With --if-stale it does nothing when dist/ is newer than the source; --bench adds the benchmarks.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';

process.chdir(dirname(fileURLToPath(import.meta.url)));
const require = createRequire(import.meta.url);
const STAMP = '.build/stamp';
const BROTLI = join('.build', 'brotli');
const SANDBOX = 'sandbox.wasm';
const OFFLINE_WORKER = join('web', 'offline.worker.ts');
const TYPE_CHECKER = join('web', 'studio.worker.ts');
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const filesIn = (folder, pattern) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

function installIfMissing() {
  const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  if (Object.keys({ ...dependencies, ...devDependencies }).every((name) => existsSync(join('node_modules', name))))
    return;
  console.error('Installing dependencies…');
  const command = existsSync('package-lock.json') ? 'ci' : 'install';
  // Warnings are about tools that a player never runs.
  const quietly = '--no-audit --no-fund --loglevel=error';
  execSync(`npm ${command} --include=dev --ignore-scripts ${quietly} --global=false --dry-run=false`, {
    stdio: ['ignore', 2, 2],
  });
}

function isStale() {
  const sources = ['core', 'host', 'plugins', 'web'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const built = existsSync('dist/cli.js') ? modified(STAMP) : 0;
  return [...sources, 'esbuild.config.mjs', 'package.json'].some((path) => modified(path) > built);
}

const NODE = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.20',
  packages: 'external',
  logLevel: 'warning',
};

async function buildSandbox({ build }) {
  const [{ outputFiles }] = await Promise.all([
    build({
      entryPoints: ['core/sandbox/guest/index.ts'],
      bundle: true,
      format: 'iife',
      globalName: 'guest',
      target: 'es2023',
      minify: true,
      write: false,
    }),
    build({ ...NODE, entryPoints: ['core/sandbox/image/index.ts'], outfile: '.build/image.js' }),
  ]);
  const guest = `(function (SHARED_BUFFER, ASK_HOST, COMPILE) {'use strict';${outputFiles[0].text};return guest.entries})`;
  const stock = createRequire(require.resolve('quickjs-emscripten')).resolve(
    '@jitl/quickjs-wasmfile-release-sync/wasm',
  );
  const { buildImage } = await import('./.build/image.js');
  writeFileSync('dist/sandbox.wasm', await buildImage(readFileSync(stock), guest));
  cpSync(join(dirname(stock), '../LICENSE'), 'dist/sandbox.wasm.LICENSE');
}

async function buildPlugins({ build }) {
  await build({ ...NODE, entryPoints: ['host/plugins/catalogue.ts'], outfile: '.build/catalogue.js' });
  (await import('./.build/catalogue.js')).prebuildShipped();
}

function buildHost({ build }) {
  const entryPoints = { cli: 'host/cli/main.ts', index: 'host/index.ts', plugin: 'core/plugin-api.ts' };
  for (const file of ['host/workers/jobs.worker.ts', 'host/workers/tasks.worker.ts', 'host/rooms/referee.worker.ts'])
    entryPoints[basename(file, '.ts')] = file;
  return build({ ...NODE, entryPoints, outdir: 'dist', splitting: true, chunkNames: 'chunks/[name]-[hash]' });
}

/**
 * esbuild makes a chunk for each set of entries that share code, which would cut a first game into dozens of small files.
 * So every entry is made to import all that its side loads first. That leaves the page's chunk, the worker's, and one of both.
 */
function keepTogether({ inputs, outputs }) {
  const reached = (roots, kinds) => {
    const files = new Set(roots);
    for (const file of files)
      for (const { path, kind } of inputs[file].imports) if (inputs[path] && kinds.includes(kind)) files.add(path);
    return [...files];
  };
  const entries = new Set(Object.values(outputs).map(({ entryPoint }) => entryPoint));
  const [page, worker] = [['web/main.tsx', 'web/studio.tsx'], ['web/game.worker.ts']].map((roots) => ({
    first: reached([roots[0]], ['import-statement']).filter((file) => !/^web\/[^/]+$|node_modules\//.test(file)),
    all: reached(roots, ['import-statement', 'dynamic-import']),
  }));
  const shared = [...page.first, ...worker.first].filter(
    (file) => page.all.includes(file) && worker.all.includes(file),
  );
  const load = ({ path }) => {
    const file = relative('.', path).replaceAll(sep, '/');
    if (!entries.has(file) || page.first.includes(file) || worker.first.includes(file)) return undefined;
    const [side, other] = [page, worker].filter(({ all }) => all.includes(file));
    const imports = [...(other ? [] : side.first), ...shared].map((each) => `import ${JSON.stringify(resolve(each))};`);
    return { contents: [readFileSync(path, 'utf8'), ...imports].join('\n'), loader: 'default' };
  };
  return { name: 'keep-together', setup: ({ onLoad }) => onLoad({ filter: /\.tsx?$/ }, load) };
}

/** Gives the files that it wrote, each with its imports. */
async function buildWeb({ build }) {
  const options = {
    // Each page, worker and style sheet is a file at the top of web/.
    entryPoints: filesIn('web', /(?<!\.d)\.(tsx?|css)$/).filter(
      (file) => file !== OFFLINE_WORKER && file !== TYPE_CHECKER,
    ),
    outdir: 'dist/web',
    bundle: true,
    format: 'esm',
    target: 'es2023',
    splitting: true,
    chunkNames: 'chunks/[hash]',
    minify: true,
    define: { 'import.meta.exported': 'false' },
    metafile: true,
    logLevel: 'warning',
  };
  const plan = await build({ ...options, write: false });
  const { metafile } = await build({ ...options, plugins: [keepTogether(plan.metafile)] });
  cpSync('web/public', 'dist/web', { recursive: true });
  return metafile.outputs;
}

const onDisk = (name) => (name === SANDBOX ? `dist/${name}` : `dist/web/${name}`);
const hashOf = (bytes) => createHash('sha256').update(bytes).digest('hex');

/** Brotli at its best takes seconds, so it runs beside the rest of the build, and is kept for the next one. */
async function compress(name) {
  const bytes = readFileSync(onDisk(name));
  const kept = join(BROTLI, hashOf(bytes));
  if (!existsSync(kept)) writeFileSync(kept, await promisify(brotliCompress)(bytes));
  cpSync(kept, `${onDisk(name)}.br`);
  return kept;
}

async function compressAll(names) {
  mkdirSync(BROTLI, { recursive: true });
  const used = await Promise.all(names.map(compress));
  for (const path of filesIn(BROTLI, /./)) if (!used.includes(path)) rmSync(path);
}

/** Gives each entry an address with its hash in it, and writes those into the documents. See `Client` in routes/files.ts. */
function nameFiles(outputs) {
  const nameOf = (path) => path.replace('dist/web/', '');
  const names = [SANDBOX, ...Object.keys(outputs).map(nameOf)].filter((name) => !name.startsWith('chunks/')).sort();
  const addresses = Object.fromEntries(
    names.map((name) => [name, name.replace(/\.\w+$/, `-${hashOf(readFileSync(onDisk(name))).slice(0, 10)}$&`)]),
  );
  const importsOf = (name) =>
    outputs[onDisk(name)].imports.flatMap(({ path, kind }) => (kind === 'import-statement' ? nameOf(path) : []));
  for (const [name, script] of [
    ['index.html', 'main.js'],
    ['studio.html', 'studio.js'],
  ]) {
    const head = [
      ...importsOf(script).map((chunk) => `<link rel="modulepreload" href="${chunk}">`),
      `<meta name="files" content="${Object.values(addresses).join(' ')}">`,
    ];
    const page = readFileSync(onDisk(name), 'utf8')
      .replace(/(?<=(?:href|src)=")[^"]+/g, (file) => addresses[file] ?? file)
      .replace('</head>', `  ${head.join('\n    ')}\n  </head>`);
    writeFileSync(onDisk(name), page);
  }
  const worker = ['game.worker.js', ...importsOf('game.worker.js')];
  const client = { addresses, worker: worker.map((name) => addresses[name] ?? name) };
  writeFileSync('dist/client.json', JSON.stringify(client));
  return { addresses, firstGame: [...new Set([SANDBOX, 'main.css', ...importsOf('main.js'), ...worker])] };
}

/** The service worker is told every file that playing alone needs, those that the studio adds, and a hash of them all. */
function buildOfflineWorker({ build }, outputs, addresses) {
  const withImports = (pattern, others) => {
    const paths = new Set([...Object.keys(outputs).filter((path) => pattern.test(path)), ...others]);
    for (const path of paths)
      for (const { path: next, external } of outputs[path]?.imports ?? []) if (!external) paths.add(next);
    return [...paths];
  };
  const inWeb = (...names) => names.map((name) => `dist/web/${name}`);
  const play = withImports(/^dist\/web\/(?!studio|playtest)[^/]+$/, [
    ...inWeb('index.html', 'icon.svg', 'showcase.json'),
    'dist/sandbox.wasm',
  ]);
  const page = withImports(/^dist\/web\/(studio|playtest)[^/]+$/, inWeb('studio.html', 'studio.json'));
  const groups = [
    play,
    page.filter((path) => !play.includes(path)),
    inWeb('studio.worker.js', 'studio-types.json', 'export.json'),
  ];
  const hash = createHash('sha256');
  for (const path of groups.flat()) hash.update(readFileSync(path));
  const [files, ...studio] = groups.map((paths) =>
    paths.map((path) => path.replace(/^dist\/(web\/)?|(index)?\.html$/g, '')).map((name) => addresses[name] ?? name),
  );
  return build({
    entryPoints: [OFFLINE_WORKER],
    outdir: 'dist/web',
    bundle: true,
    target: 'es2023',
    minify: true,
    define: { BUILD: JSON.stringify({ hash: hash.digest('hex').slice(0, 16), files, studio }) },
    logLevel: 'warning',
  });
}

/** The studio's templates are the real ones. */
function buildStudioKit() {
  const templates = filesIn('host/templates', /^\w+$/).map((path) => [
    basename(path),
    readFileSync([join(path, 'studio.ts'), join(path, 'index.ts')].find(existsSync), 'utf8'),
  ]);
  writeFileSync('dist/web/studio.json', JSON.stringify({ templates: Object.fromEntries(templates) }));
}

function buildTypeChecker({ build }) {
  return build({
    entryPoints: [TYPE_CHECKER],
    outdir: 'dist/web',
    bundle: true,
    format: 'esm',
    target: 'es2023',
    minify: true,
    logLevel: 'warning',
  });
}

/** All that a plugin can name: the API, and those parts of JavaScript that the sandbox has. */
function buildSandboxTypes() {
  const libs = filesIn(
    dirname(require.resolve('typescript')),
    /^lib\.(es5|es20\d\d\.(?!full|intl|date|sharedmemory|weakref).+|esnext\.(collection|error|float16|iterator))\.d\.ts$/,
  );
  const absent = /^(declare namespace Intl|interface Date(Constructor)?) \{$.*?^\}|^declare var Date:.*?$/gms;
  const files = [...libs, 'dist/plugin.d.ts', 'dist/asset-modules.d.ts'].map((path) => [
    `/types/${basename(path)}`,
    readFileSync(path, 'utf8').replace(absent, ''),
  ]);
  // A shipped plugin imports the types of services from beside its own folder.
  for (const path of filesIn('plugins/libraries', /\.ts$/))
    files.push([`/libraries/${basename(path)}`, readFileSync(path, 'utf8')]);
  const console =
    "declare const console: Record<'log' | 'info' | 'warn' | 'error' | 'debug', (...values: unknown[]) => void>;";
  writeFileSync(
    'dist/web/studio-types.json',
    JSON.stringify({ ...Object.fromEntries(files), '/types/console.d.ts': console }),
  );
}

/** The parts of an exported game that are the same for all: the `Kit` of core/export/files.ts. */
async function buildExportKit({ build }) {
  const bundle = async (entry, options) => {
    const common = { bundle: true, target: 'es2023', minify: true, write: false, logLevel: 'warning' };
    return (await build({ ...common, entryPoints: [entry], ...options })).outputFiles[0].text;
  };
  const [script, styles, worker, offlineWorker] = await Promise.all([
    bundle('web/exported/main.tsx', {
      define: { 'import.meta.exported': 'true' },
      inject: ['web/exported/stand-ins.ts'],
    }),
    bundle('web/exported/styles.css'),
    bundle('web/game.worker.ts'),
    bundle('web/exported/offline.worker.ts'),
  ]);
  if (script.includes('<!--')) throw new Error('The script of an exported page is inline, and cannot hold "<!--".');
  const licensed = ['preact', 'fflate', '@noble/hashes', 'acorn', 'magic-string', 'sucrase'];
  const licences = [
    ['Minosmith', 'LICENSE'],
    ['QuickJS', 'dist/sandbox.wasm.LICENSE'],
    ...licensed.map((name) => [name, filesIn(join('node_modules', name), /^licen[cs]e/i)[0]]),
  ].map(([name, path]) => `== ${name} ==\n\n${readFileSync(path, 'utf8').trim()}`);
  const icon = readFileSync('web/public/icon.svg', 'utf8');
  const kit = { script, styles, worker, offlineWorker, icon, licences: licences.join('\n\n') };
  writeFileSync('dist/web/export.json', JSON.stringify(kit));
}

/** The two public modules have no types but their own, so each file's declarations stand alone. */
function buildTypes() {
  const { transpileDeclaration } = require('typescript');
  for (const [source, name] of [
    ['core/plugin-api.ts', 'plugin'],
    ['host/index.ts', 'index'],
  ]) {
    const { outputText } = transpileDeclaration(readFileSync(source, 'utf8'), {});
    const assets = name === 'plugin' ? '/// <reference path="./asset-modules.d.ts" />\n' : '';
    writeFileSync(`dist/${name}.d.ts`, assets + outputText.replace('../core/plugin-api.ts', './plugin.js'));
  }
  cpSync('core/asset-modules.d.ts', 'dist/asset-modules.d.ts');
}

installIfMissing();
const esbuild = require('esbuild');
if (process.argv.length === 2 || isStale()) {
  // What is kept under a hash never goes stale: compressed files, and the benchmarks' builds of earlier commits.
  for (const path of ['dist', ...filesIn('.build', /^(?!commits$|brotli$)/)])
    rmSync(path, { recursive: true, force: true });
  for (const folder of ['dist', '.build']) mkdirSync(folder, { recursive: true });
  const [web] = await Promise.all([
    buildWeb(esbuild),
    buildSandbox(esbuild),
    buildHost(esbuild),
    buildTypeChecker(esbuild),
  ]);
  const { addresses, firstGame } = nameFiles(web);
  const compressing = compressAll(firstGame);
  await buildPlugins(esbuild);
  await buildExportKit(esbuild);
  buildStudioKit();
  buildTypes();
  buildSandboxTypes();
  await buildOfflineWorker(esbuild, web, addresses);
  await compressing;
  writeFileSync(STAMP, '');
}
if (process.argv.includes('--bench')) {
  const entryPoints = filesIn('tests/bench', /^main\.ts$|\.bench\.ts$/);
  await esbuild.build({ ...NODE, entryPoints, outdir: '.build/bench', splitting: true });
}
