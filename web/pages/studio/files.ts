// A draft as files on the modder's own disk.
import { type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { ASSET_EXTENSION, type AssetFiles } from '../../../core/assets.ts';
import { AssetGatherer, checkAsset, checkAssetBytes } from '../../../core/compiler/assets.ts';
import { decodeText } from '../../../core/compiler/text.ts';
import { Refusal } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { withIndex } from './file-edits.ts';

export const ACCEPTED_ASSETS = '.png,.webp,.ogg,.mp3,.wav';
export const ACCEPTED = `.ts,.js,.mts,.mjs,.json,.zip,${ACCEPTED_ASSETS}`;
const CODE = /(?<!\.d|\.test)\.m?[jt]s$/i;
const TEXT = /\.(m?[jt]s|json)$/i;
const NOT_SOURCE = /(^|\/)(node_modules|__MACOSX|\.git)\//;
/** UTF-16 takes twice the room of the text that it holds. */
const MOST_TEXT_BYTES = 2 * LIMITS.sourceBytes + 2;
const MOST_BYTES = 4 * LIMITS.assetBytes;

/** A file that was chosen, or one in a zip. It is unpacked only if it is wanted. */
interface Found {
  path: string;
  size: number;
  read(): Uint8Array;
}

/** One file as it is; several as a zip of a folder that `minosmith dev` runs. */
export function fileOf(source: PluginSource, given: AssetFiles = new Map()): { name: string; content: BlobPart } {
  const { entry, files, assets, folder } = source;
  const stem = folder ?? entry.replace(/\.\w+$/, '');
  if (Object.keys(files).length === 1 && !assets)
    return { name: entry.replace(/^index(?=\.)/, () => stem), content: files[entry] };
  const encoder = new TextEncoder();
  const texts = Object.entries(withIndex(source).files).map(([path, text]) => [
    `${stem}/${path}`,
    encoder.encode(text),
  ]);
  const media = Object.entries(assets ?? {}).flatMap(([path, hash]) =>
    given.has(hash) ? [[`${stem}/${path}`, [given.get(hash), { level: 0 }]]] : [],
  );
  return { name: `${stem}.zip`, content: zipSync(Object.fromEntries([...texts, ...media])).slice() };
}

function listZip(name: string, bytes: Uint8Array): Found[] {
  const unzip = (filter: (file: UnzipFileInfo) => boolean): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, { filter });
    } catch {
      throw new Refusal('wrong-format', { what: 'zip' }, `${name} is not a zip file that can be read.`);
    }
  };
  const found: Found[] = [];
  unzip(({ name: path, originalSize: size }) => {
    if (!NOT_SOURCE.test(path)) found.push({ path, size, read: () => unzip((file) => file.name === path)[path] });
    return false;
  });
  return found;
}

async function list(chosen: readonly File[]): Promise<Found[]> {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new Refusal(
      'over-limit',
      { what: 'source-bytes', limit: MOST_BYTES },
      'That is too large: a plugin has at most 1 MB of source, and 8 MB of pictures and sounds.',
    );
  const found = chosen.map(async (file) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return /\.zip$/i.test(file.name)
      ? listZip(file.name, bytes)
      : { path: file.name, size: file.size, read: () => bytes };
  });
  return (await Promise.all(found)).flat();
}

function entryOf(files: Record<string, string>): string {
  const top = Object.keys(files).filter((path) => CODE.test(path) && !path.includes('/'));
  const entry =
    top.find((path) => /^index\./i.test(path)) ?? top.find((path) => files[path].includes('definePlugin')) ?? top[0];
  if (entry === undefined)
    throw new Refusal('not-a-plugin', {}, 'A plugin is a .js or .ts file, or a zip of a folder with one in it.');
  return entry;
}

/** One that the code names must be good. Any other, such as a screenshot, is left out if it breaks a limit. */
function gather(media: Found[], code: string, gatherer: AssetGatherer): [path: string, hash: string][] {
  const isNamed = ({ path }: Found): boolean => code.includes(`/${path.split('/').at(-1)}`);
  const all = [...media.filter(isNamed), ...media.filter((file) => !isNamed(file))].slice(0, LIMITS.filesInPlugin);
  let total = 0;
  return all.flatMap((file) => {
    try {
      checkAssetBytes(total + file.size, file.path);
      const bytes = file.read();
      checkAsset(file.path, bytes);
      total += file.size;
      return [[file.path, gatherer.add(file.path, bytes)]];
    } catch (error) {
      if (isNamed(file)) throw error;
      return [];
    }
  });
}

/** `gatherer` is given the bytes of the pictures and sounds. */
export async function sourceOf(chosen: readonly File[], gatherer = new AssetGatherer()): Promise<PluginSource> {
  const found = await list(chosen);
  const texts = found.filter(({ path }) => TEXT.test(path));
  if (texts.reduce((sum, { size }) => sum + size, 0) > MOST_TEXT_BYTES)
    throw new Refusal(
      'over-limit',
      { what: 'source-bytes', limit: MOST_TEXT_BYTES },
      "A plugin's source is over the limit of 1 MB.",
    );
  const [first, ...deeper] = texts[0]?.path.split('/') ?? [];
  const folder = deeper.length > 0 && texts.every(({ path }) => path.startsWith(`${first}/`)) ? first : undefined;
  const start = folder === undefined ? '' : `${folder}/`;
  const files = Object.fromEntries(texts.map(({ path, read }) => [path.slice(start.length), decodeText(read())]));
  const entry = entryOf(files);
  const media = found
    .filter(({ path }) => ASSET_EXTENSION.test(path) && path.startsWith(start))
    .map((file) => ({ ...file, path: file.path.slice(start.length) }));
  const assets = gather(media, Object.values(files).join('\n'), gatherer);
  return {
    entry,
    files,
    ...(assets.length > 0 && { assets: Object.fromEntries(assets) }),
    ...(folder && /^index\./i.test(entry) ? { folder } : {}),
  };
}
