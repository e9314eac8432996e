// Reading one plugin from disk.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { compilePlugin, type ReadFile } from '../../core/compiler/compile.ts';
import { CODE_EXTENSION } from '../../core/compiler/paths.ts';
import { decodeText } from '../../core/compiler/text.ts';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { CompiledPlugin } from '../../core/stack/source.ts';
import { sandbox } from '../package.ts';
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

/** `folder` is a real path. */
function readerIn(folder: string, touch?: Touch): ReadFile {
  const read: ReadFile = (path) => {
    touch?.(join(folder, path));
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
    if (stats.size > LARGEST_FILE)
      throw new Refusal(
        'over-limit',
        { what: 'source-bytes', limit: LIMITS.sourceBytes },
        "a plugin's source is over the limit of 1 MB.",
      );
    try {
      return decodeText(readFileSync(real));
    } catch (error) {
      throw new Refusal('cannot-read', { path }, `cannot read "${path}" (${(error as NodeJS.ErrnoException).code}).`);
    }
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
  if (!statSync(real).isDirectory()) {
    const isIndex = /^index\./i.test(basename(real));
    const folder = isIndex ? basename(dirname(real)) : undefined;
    return compileInTime(path, () => compilePlugin(basename(real), readerIn(dirname(real), touch), folder));
  }
  const index = indexOf(real);
  if (index === undefined)
    throw new Refusal(
      'not-a-plugin',
      { path },
      `The folder ${path} has no index.ts or index.js, so it is not a plugin.`,
    );
  return compileInTime(path, () => compilePlugin(index, readerIn(real, touch), basename(real)));
}

export function loadPlugin(path: string): LoadedPlugin {
  return describePlugin(sandbox(), readPlugin(path));
}
