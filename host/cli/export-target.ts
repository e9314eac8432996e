// Where an export goes: a folder, one page, or a zip.
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { messageOf, Refusal } from '../../core/errors.ts';
import { zip } from '../../core/export/cargo.ts';
import { isExported, OFFLINE_WORKER, PAGE, type Parts, pageOf, siteOf } from '../../core/export/files.ts';

const SITE = [PAGE, OFFLINE_WORKER];

export interface Target {
  /** The files that it writes. The first holds the page. */
  paths: string[];
  /** In the order of `paths`. */
  contents(parts: Parts): Uint8Array[];
  /** What an export wrote into a file that is there. Nothing if the file is anyone else's. */
  own(file: Uint8Array): Uint8Array | undefined;
  advice: string;
}

function ownFile(file: Uint8Array): Uint8Array | undefined {
  return isExported(file) ? file : undefined;
}

/** One to which its owner has added a file is no longer ours. */
function ownZip(file: Uint8Array): Uint8Array | undefined {
  try {
    let hasOthers = false;
    const files = unzipSync(file, {
      filter({ name }) {
        hasOthers ||= !SITE.includes(name);
        return name === PAGE;
      },
    });
    return hasOthers ? undefined : ownFile(files[PAGE]);
  } catch {
    return undefined;
  }
}

export function targetAt(out: string): Target {
  if (/\.html?$/i.test(out))
    return { paths: [out], contents: (parts) => [pageOf(parts)], own: ownFile, advice: 'Open it in a browser.' };
  if (/\.zip$/i.test(out))
    return {
      paths: [out],
      contents: (parts) => [zip(siteOf(parts))],
      own: ownZip,
      advice: 'Upload it to itch.io as an HTML game.',
    };
  return {
    paths: SITE.map((name) => join(out, name)),
    contents: (parts) => Object.values(siteOf(parts)),
    own: ownFile,
    advice: 'Put the folder on any web host.',
  };
}

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const isInFile = ['ENOTDIR', 'EEXIST'].includes((error as NodeJS.ErrnoException).code ?? '');
    const reason = isInFile ? `${dirname(path)} is a file, or lies in one.` : messageOf(error);
    throw new Refusal('cannot-write', { path }, `Cannot write ${path}: ${reason}`);
  }
}

/** The page of the export that is there, if any. It refuses a file that no export made, unless `force` is set. */
export function inspect({ paths, own }: Target, force: boolean): Uint8Array | undefined {
  const [page] = paths.map((path) => {
    const stats = writing(path, () => statSync(path, { throwIfNoEntry: false }));
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Refusal('cannot-write', { path }, `Cannot write ${path}: it is not a file.`);
    const ours = own(writing(path, () => readFileSync(path)));
    if (ours || force) return ours;
    throw new Refusal(
      'duplicate',
      { what: 'file', name: path },
      `${path} is already there, and is not an export. Nothing was changed. Add --force to replace it.`,
    );
  });
  return page;
}

/** Each file is replaced in one step, so that no visitor is given half of it. Gives the bytes written. */
export function write({ paths, contents }: Target, parts: Parts): number {
  const files = contents(parts);
  for (const [index, path] of paths.entries()) {
    const unfinished = `${path}.${process.pid}.part`;
    writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      try {
        writeFileSync(unfinished, files[index]);
        renameSync(unfinished, path);
      } finally {
        rmSync(unfinished, { force: true });
      }
    });
  }
  return files.reduce((sum, { length }) => sum + length, 0);
}
