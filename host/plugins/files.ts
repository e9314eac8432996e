// Reading one plugin from disk.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { AssetGatherer, checkAssetBytes } from '../../core/compiler/assets.ts';
import { compilePlugin, type ReadFile } from '../../core/compiler/compile.ts';
import { CODE_EXTENSION } from '../../core/compiler/paths.ts';
import { decodeText } from '../../core/compiler/text.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { CompiledPlugin } from '../../core/stack/source.ts';
import { sandbox } from '../package.ts';
import { keepAssets } from './assets.ts';
import { compileInTime } from './deadline.ts';

/** UTF-16 with CRLF takes up to four bytes for each byte that counts. */
const LARGEST_FILE = 4 * LIMITS.sourceBytes + 4;

export function indexOf(folder: string): string | undefined {
  return readdirSync(folder)
    .filter((name) => name.replace(CODE_EXTENSION, '.').toLowerCase() === 'index.')
    .sort()
    .at(-1);
}

/** Hears of each path just before it is read, whether or not it exists. */
export type Touch = (path: string) => void;

/** The file's bytes, or undefined if there is none. `folder` is a real path. */
function readInside(folder: string, path: string, checkSize: (size: number) => void): Uint8Array | undefined {
  let real: string;
  try {
    real = realpathSync(join(folder, path));
  } catch {
    return undefined;
  }
  const inside = relative(folder, real);
  if (inside.split(sep)[0] === '..' || isAbsolute(inside)) {
    throw new Refusal(
      'import-outside',
      { specifier: path, isPackage: false },
      `cannot import "${path}", a link that leads outside the plugin's own folder. Copy the file into it.`,
    );
  }
  const stats = statSync(real);
  if (!stats.isFile()) return undefined;
  checkSize(stats.size);
  try {
    return readFileSync(real);
  } catch (error) {
    throw new Refusal('cannot-read', { path }, `cannot read "${path}" (${(error as NodeJS.ErrnoException).code}).`);
  }
}

function checkTextSize(size: number): void {
  if (size <= LARGEST_FILE) return;
  throw new Refusal(
    'over-limit',
    { what: 'source-bytes', limit: LIMITS.sourceBytes },
    "a plugin's source is over the limit of 1 MB.",
  );
}

function readerIn(folder: string, assets: AssetGatherer, touch?: Touch): ReadFile {
  const read: ReadFile = (path) => {
    touch?.(join(folder, path));
    const bytes = readInside(folder, path, checkTextSize);
    return bytes && decodeText(bytes);
  };
  read.asset = (path) => {
    touch?.(join(folder, path));
    const bytes = readInside(folder, path, (size) => checkAssetBytes(size, path));
    return bytes && assets.add(path, bytes);
  };
  read.beside = (path) => {
    try {
      return readdirSync(dirname(join(folder, path)));
    } catch {
      return [];
    }
  };
  return read;
}

/** Reads a plugin's file or folder and all that it imports. It runs no code. */
export function readPlugin(path: string, touch?: Touch): CompiledPlugin {
  touch?.(path);
  let real: string;
  try {
    real = realpathSync(path);
  } catch {
    throw new Refusal('not-found', { what: 'file', name: path }, `There is no file or folder at ${path}.`);
  }
  const compile = (entry: string, home: string, folder: string | undefined): CompiledPlugin => {
    const assets = new AssetGatherer();
    const plugin = compileInTime(path, () => compilePlugin(entry, readerIn(home, assets, touch), folder));
    keepAssets(plugin.source, assets.files);
    return plugin;
  };
  if (!statSync(real).isDirectory()) {
    const isIndex = /^index\./i.test(basename(real));
    const folder = isIndex ? basename(dirname(real)) : undefined;
    return compile(basename(real), dirname(real), folder);
  }
  const index = indexOf(real);
  if (index === undefined)
    throw new Refusal(
      'not-a-plugin',
      { path },
      `The folder ${path} has no index.ts or index.js, so it is not a plugin.`,
    );
  return compile(index, real, basename(real));
}

export function loadPlugin(path: string): LoadedPlugin {
  return describePlugin(sandbox(), readPlugin(path));
}
