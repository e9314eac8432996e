import type { AssetFiles } from '../../core/assets.ts';
import { loadAsset } from './files.ts';

/** Those that can be had within `patienceMs`. */
export async function gatherAssets(
  hashes: readonly string[],
  patienceMs: number,
  load: (hash: string) => Promise<Blob | undefined> = loadAsset,
): Promise<AssetFiles> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, patienceMs));
  const found = hashes.map(async (hash) => {
    const blob = await Promise.race([load(hash), late]);
    return blob ? [[hash, new Uint8Array(await blob.arrayBuffer())] as const] : [];
  });
  return new Map((await Promise.all(found)).flat());
}
