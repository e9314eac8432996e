// Adding, renaming and removing a draft's pictures and sounds.
import { ASSET_EXTENSION } from '../../../../core/assets.ts';
import { checkAssetBytes } from '../../../../core/compiler/assets.ts';
import { CODE_EXTENSION, candidatesFor } from '../../../../core/compiler/paths.ts';
import { Refusal } from '../../../../core/errors.ts';
import { LIMITS } from '../../../../core/limits.ts';
import type { PluginSource } from '../../../../core/stack/source.ts';

const PATH = /^([\w-]+\/)*[\w-][\w.-]*$/;
const IMPORT = /(\b(?:from|import)\s*)(['"])(\.\.?\/[^'"\n]+)\2/g;

function withAssets({ assets: _, ...source }: PluginSource, assets: [path: string, hash: string][]): PluginSource {
  return assets.length > 0 ? { ...source, assets: Object.fromEntries(assets) } : source;
}

/** On most disks, names that differ only in case are one file. */
function twinOf({ assets = {} }: PluginSource, path: string): string | undefined {
  return Object.keys(assets).find((other) => other.toLowerCase() === path.toLowerCase());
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

export function removeAsset(source: PluginSource, path: string): PluginSource {
  return withAssets(
    source,
    Object.entries(source.assets ?? {}).filter(([other]) => other !== path),
  );
}

function leadsTo(path: string, specifier: string, importer: string): boolean {
  try {
    return candidatesFor(specifier, importer).includes(path);
  } catch {
    return false;
  }
}

function specifierOf(path: string, importer: string): string {
  return ('../'.repeat(importer.split('/').length - 1) || './') + path;
}

/** Its imports follow it. */
export function renameAsset(source: PluginSource, from: string, to: string): PluginSource {
  const extension = from.slice(from.lastIndexOf('.')).toLowerCase();
  if (to === from) return source;
  if (!PATH.test(to) || to.length > 200 || !to.toLowerCase().endsWith(extension))
    throw new Refusal(
      'wrong-value',
      { field: 'path' },
      `Give a name such as gem${extension} or parts/gem${extension}.`,
    );
  if ((twinOf(source, to) ?? from) !== from)
    throw new Refusal('duplicate', { what: 'file', name: to }, `This draft has a file named ${to} already.`);
  const follow = (file: string, text: string): string =>
    text.replace(IMPORT, (whole, start, quote, specifier) =>
      leadsTo(from, specifier, file) ? start + quote + specifierOf(to, file) + quote : whole,
    );
  const files = Object.entries(source.files).map(([file, text]) => [
    file,
    CODE_EXTENSION.test(file) ? follow(file, text) : text,
  ]);
  return withAssets(
    { ...source, files: Object.fromEntries(files) },
    Object.entries(source.assets ?? {}).map(([path, hash]) => [path === from ? to : path, hash]),
  );
}

export function isImported({ files }: PluginSource, path: string): boolean {
  return Object.entries(files).some(([file, text]) =>
    [...text.matchAll(IMPORT)].some(([, , , specifier]) => leadsTo(path, specifier, file)),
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
