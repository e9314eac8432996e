// The bytes of pictures and sounds, by hash: from the server, or from a replay file or the studio.
import type { AssetFiles } from '../../core/assets.ts';

const PATIENCE_MS = 60_000;
const files = new Map<string, Promise<Blob | undefined>>();

/** For bytes that the server may not have. */
export function holdAssets(given: AssetFiles): void {
  for (const [hash, bytes] of given) files.set(hash, Promise.resolve(new Blob([bytes as Uint8Array<ArrayBuffer>])));
}

/** undefined if it cannot be had now, and then the next call tries again. */
export function loadAsset(hash: string): Promise<Blob | undefined> {
  const loading: Promise<Blob | undefined> =
    files.get(hash) ??
    fetch(`api/assets/${hash}`, { priority: 'low', signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.blob() : Promise.reject()))
      .catch(() => {
        if (files.get(hash) === loading) files.delete(hash);
        return undefined;
      });
  files.set(hash, loading);
  return loading;
}
