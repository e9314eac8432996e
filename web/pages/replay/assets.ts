import { checkAsset } from '../../../core/compiler/assets.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { holdAssets } from '../../assets/files.ts';

/** Anyone may have made the file, so what a server would refuse is not shown. The game plays without it. */
export function holdAssetsOf({ plugins, assets }: Replay): void {
  for (const [path, hash] of plugins.flatMap(({ source }) => Object.entries(source.assets ?? {}))) {
    const bytes = assets?.get(hash);
    if (bytes && isAllowed(path, bytes)) holdAssets(new Map([[hash, bytes]]));
  }
}

function isAllowed(path: string, bytes: Uint8Array): boolean {
  try {
    checkAsset(path, bytes);
    return true;
  } catch {
    return false;
  }
}
