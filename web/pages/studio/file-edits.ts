// Adding, renaming and removing a draft's files: code, pictures and sounds.
import { ASSET_EXTENSION } from '../../../core/assets.ts';
import { checkAssetBytes } from '../../../core/compiler/assets.ts';
import { CODE_EXTENSION, candidatesFor } from '../../../core/compiler/paths.ts';
import { Refusal } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { PluginSource } from '../../../core/stack/source.ts';

const PATH = /^([\w-]+\/)*[\w-][\w.-]*$/;
const TEXT_EXTENSION = /\.(m?[jt]s|json)$/;
const INDEX = /^index\.m?[jt]s$/i;
const IMPORT = /(\b(?:from|import)\s*)(['"])(\.\.?\/[^'"\n]+)\2/g;

function withAssets({ assets: _, ...source }: PluginSource, assets: [path: string, hash: string][]): PluginSource {
  return assets.length > 0 ? { ...source, assets: Object.fromEntries(assets) } : source;
}

/** On most disks, names that differ only in case are one file. */
function twinOf({ files, assets }: PluginSource, path: string): string | undefined {
  return Object.keys({ ...files, ...assets }).find((other) => other.toLowerCase() === path.toLowerCase());
}

/** The name that a file from the disk gets: one that is easy to import. It may be that of a file that it replaces. */
export function pathFor(source: PluginSource, name: string): string {
  const extension = ASSET_EXTENSION.exec(name)?.[0];
  if (!extension)
    throw new Refusal(
      'wrong-format',
      { what: 'asset', path: name },
      `"${name}" was not added. A picture is a .png or .webp file, and a sound an .ogg, .mp3 or .wav file.`,
    );
  const words = name.slice(0, -extension.length).match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['file'];
  const path = words.join('-') + extension.toLowerCase();
  return twinOf(source, name) ?? twinOf(source, path) ?? path;
}

/** `sizes` are by hash, and include the new file's. */
export function addAsset(
  source: PluginSource,
  path: string,
  hash: string,
  sizes: ReadonlyMap<string, number>,
): PluginSource {
  const assets = { ...source.assets, [path]: hash };
  checkAssetBytes(
    Object.values(assets).reduce((sum, each) => sum + (sizes.get(each) ?? 0), 0),
    path,
  );
  if (Object.keys({ ...source.files, ...assets }).length > LIMITS.filesInPlugin)
    throw new Refusal(
      'over-limit',
      { what: 'files', limit: LIMITS.filesInPlugin },
      `"${path}" was not added: a plugin has at most ${LIMITS.filesInPlugin} files.`,
    );
  return { ...source, assets };
}

/** `from` is the name that the file has now, if it has one. */
function checkName(source: PluginSource, path: string, from?: string): void {
  const media = from && ASSET_EXTENSION.exec(from)?.[0].toLowerCase();
  const isFirst = from === source.entry;
  const [fits, examples] = media
    ? [path.toLowerCase().endsWith(media), `gem${media} or parts/gem${media}`]
    : isFirst
      ? [/^[^/]+(?<!\.d)\.m?[jt]s$/.test(path), 'index.ts or fog.js. The first file is code, and in no folder']
      : [TEXT_EXTENSION.test(path), 'kicks.ts, parts/kicks.js or levels.json'];
  if (!PATH.test(path) || path.length > 200 || !fits)
    throw new Refusal('wrong-value', { field: 'path' }, `Give a name such as ${examples}.`);
  if ((twinOf(source, path) ?? from) !== from)
    throw new Refusal('duplicate', { what: 'file', name: path }, `This draft has a file named ${path} already.`);
}

export function addFile(source: PluginSource, path: string): PluginSource {
  checkName(source, path);
  return { ...source, files: { ...source.files, [path]: '' } };
}

/** Its imports stay, and are mistakes. */
export function removeFile(source: PluginSource, path: string): PluginSource {
  const others = (table: Record<string, string> = {}) => Object.entries(table).filter(([other]) => other !== path);
  return withAssets({ ...source, files: Object.fromEntries(others(source.files)) }, others(source.assets));
}

/** The file that an import means, if the draft has it. */
function targetOf({ files, assets = {} }: PluginSource, specifier: string, importer: string): string | undefined {
  try {
    return candidatesFor(specifier, importer).find((path) => Object.hasOwn(files, path) || Object.hasOwn(assets, path));
  } catch {
    return undefined;
  }
}

function specifierOf(path: string, importer: string): string {
  const [up, down] = [importer.split('/').slice(0, -1), path.split('/')];
  while (up.length > 0 && down.length > 1 && up[0] === down[0]) for (const names of [up, down]) names.shift();
  return ('../'.repeat(up.length) || './') + down.join('/');
}

/** Every import still leads to the file that it did. */
function moveFile(source: PluginSource, from: string, to: string): PluginSource {
  const moved = (path: string): string => (path === from ? to : path);
  const entriesOf = (table: Record<string, string> = {}) =>
    Object.entries(table).map(([path, value]): [string, string] => [moved(path), value]);
  const { folder, ...rest } = source;
  const entry = moved(source.entry);
  const after = withAssets(
    // Only a plugin that starts in its index is named by its folder.
    { ...(INDEX.test(entry) ? source : rest), entry, files: Object.fromEntries(entriesOf(source.files)) },
    entriesOf(source.assets),
  );
  const follow = (file: string, text: string): string =>
    text.replace(IMPORT, (whole, start, quote, specifier) => {
      const target = targetOf(source, specifier, file);
      if (target === undefined || targetOf(after, specifier, moved(file)) === moved(target)) return whole;
      return start + quote + specifierOf(moved(target), moved(file)) + quote;
    });
  const files = Object.entries(source.files).map(([file, text]) => [
    moved(file),
    CODE_EXTENSION.test(file) ? follow(file, text) : text,
  ]);
  return { ...after, files: Object.fromEntries(files) };
}

export function renameFile(source: PluginSource, from: string, to: string): PluginSource {
  if (to === from) return source;
  checkName(source, to, from);
  return moveFile(source, from, to);
}

/** On a disk, a folder's plugin starts in its index. So the first file takes that name, from any other that has it. */
export function withIndex(source: PluginSource): PluginSource {
  let moved = source;
  for (const other of Object.keys(source.files).filter((path) => path !== source.entry && INDEX.test(path))) {
    let copy = 2;
    while (twinOf(moved, other.replace('.', `-${copy}.`))) copy++;
    moved = moveFile(moved, other, other.replace('.', `-${copy}.`));
  }
  const { entry } = source;
  return INDEX.test(entry) ? moved : moveFile(moved, entry, `index${CODE_EXTENSION.exec(entry)?.[0] ?? '.ts'}`);
}

export function isImported(source: PluginSource, path: string): boolean {
  return Object.entries(source.files).some(([file, text]) =>
    [...text.matchAll(IMPORT)].some(([, , , specifier]) => targetOf(source, specifier, file) === path),
  );
}

/** In the first file, under a name that it does not use yet. The kind in the name keeps it from being a keyword. */
export function importAsset(source: PluginSource, path: string): PluginSource {
  const { entry, files } = source;
  const words = path.replace(/^.*\/|\.\w+$/g, '').match(/[a-z][a-z\d]*/gi) ?? ['my'];
  const kind = /\.(png|webp)$/i.test(path) ? 'picture' : 'sound';
  const stem = [...words, kind]
    .map((word, n) => word[0][n > 0 ? 'toUpperCase' : 'toLowerCase']() + word.slice(1))
    .join('');
  let name = stem;
  for (let copy = 2; new RegExp(`\\b${name}\\b`).test(files[entry]); copy++) name = stem + copy;
  return {
    ...source,
    files: { ...files, [entry]: `import ${name} from '${specifierOf(path, entry)}';\n${files[entry]}` },
  };
}
