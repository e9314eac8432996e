// A mod's pictures and sounds, from a server to the disk.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AssetFiles } from '../../core/assets.ts';
import { checkAssetBytes, checkAssetsOf } from '../../core/compiler/assets.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import type { Remote } from './remote.ts';

/** Each is held to its hash, its name and the limits. */
export async function downloadAssets(remote: Remote, source: PluginSource): Promise<AssetFiles> {
  const files = new Map<string, Uint8Array>();
  let total = 0;
  for (const [path, hash] of Object.entries(source.assets ?? {})) {
    const bytes = files.get(hash) ?? (await remote.download(`api/assets/${hash}`));
    total += bytes.length;
    checkAssetBytes(total, path);
    files.set(hash, bytes);
  }
  return checkAssetsOf(source, files);
}

/** `source` has passed `checkPortable`. No file is written over. Gives the paths. */
export function writeAssets(folder: string, source: PluginSource, files: AssetFiles): string[] {
  return Object.entries(source.assets ?? {}).map(([path, hash]) => {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, files.get(hash) as Uint8Array, { flag: 'wx' });
    return file;
  });
}
