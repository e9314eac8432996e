// A draft as files on the modder's own disk.
import { unzipSync, zipSync } from 'fflate';
import { decodeText } from '../../../core/compiler/text.ts';
import { Refusal } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import type { PluginSource } from '../../../core/stack/source.ts';

export const ACCEPTED = '.ts,.js,.mts,.mjs,.json,.zip';
const CODE = /(?<!\.d|\.test)\.m?[jt]s$/i;
const WANTED = /\.(m?[jt]s|json)$/i;
const NOT_SOURCE = /(^|\/)(node_modules|__MACOSX|\.git)\//;
/** UTF-16 takes twice the room of the text that it holds. */
const MOST_BYTES = 2 * LIMITS.sourceBytes + 2;
const TOO_LARGE = "A plugin's source is over the limit of 1 MB.";

type Named = [path: string, bytes: Uint8Array];

/** One file as it is; several as a zip of their folder. */
export function fileOf({ entry, files, folder }: PluginSource): { name: string; content: BlobPart } {
  const stem = folder ?? entry.replace(/\.\w+$/, '');
  if (Object.keys(files).length === 1)
    return { name: entry.replace(/^index(?=\.)/, () => stem), content: files[entry] };
  const encoder = new TextEncoder();
  const inside = Object.entries(files).map(([path, text]) => [`${stem}/${path}`, encoder.encode(text)]);
  return { name: `${stem}.zip`, content: zipSync(Object.fromEntries(inside)).slice() };
}

function unzip(name: string, bytes: Uint8Array): Named[] {
  let size = 0;
  try {
    const found = unzipSync(bytes, {
      filter(file) {
        if (!WANTED.test(file.name) || NOT_SOURCE.test(file.name)) return false;
        size += file.originalSize;
        if (size > MOST_BYTES) throw new Refusal('over-limit', { what: 'source-bytes', limit: MOST_BYTES }, TOO_LARGE);
        return true;
      },
    });
    return Object.entries(found);
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal('wrong-format', { what: 'zip' }, `${name} is not a zip file that can be read.`);
  }
}

function entryOf(files: Record<string, string>): string {
  const top = Object.keys(files).filter((path) => CODE.test(path) && !path.includes('/'));
  const entry =
    top.find((path) => /^index\./i.test(path)) ?? top.find((path) => files[path].includes('definePlugin')) ?? top[0];
  if (entry === undefined)
    throw new Refusal('not-a-plugin', {}, 'A plugin is a .js or .ts file, or a zip of a folder with one in it.');
  return entry;
}

export async function sourceOf(chosen: readonly File[]): Promise<PluginSource> {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    throw new Refusal('over-limit', { what: 'source-bytes', limit: MOST_BYTES }, TOO_LARGE);
  const named: Named[] = [];
  for (const file of chosen) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.zip$/i.test(file.name)) named.push(...unzip(file.name, bytes));
    else if (WANTED.test(file.name)) named.push([file.name, bytes]);
  }
  const [first, ...deeper] = named[0]?.[0].split('/') ?? [];
  const folder = deeper.length > 0 && named.every(([path]) => path.startsWith(`${first}/`)) ? first : undefined;
  const skip = folder === undefined ? 0 : folder.length + 1;
  const files = Object.fromEntries(named.map(([path, bytes]) => [path.slice(skip), decodeText(bytes)]));
  const entry = entryOf(files);
  return { entry, files, ...(folder && /^index\./i.test(entry) ? { folder } : {}) };
}
