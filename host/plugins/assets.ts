// The bytes of pictures and sounds that were read from disk. They lie beside a plugin's source and not in it,
// as that is copied between threads and stored as JSON.
import type { AssetFiles } from '../../core/assets.ts';
import { writeReplay } from '../../core/replay/file.ts';
import type { Replay } from '../../core/replay/replay.ts';
import type { PluginSource } from '../../core/stack/source.ts';

const kept = new WeakMap<PluginSource, AssetFiles>();

/** For as long as `source` is. */
export function keepAssets(source: PluginSource, files: AssetFiles): void {
  if (files.size > 0) kept.set(source, files);
}

export function assetsOf(plugins: readonly { source: PluginSource }[]): AssetFiles {
  return new Map(plugins.flatMap(({ source }) => [...(kept.get(source) ?? [])]));
}

export function writeWithAssets(replay: Replay): Uint8Array {
  return writeReplay({ ...replay, assets: assetsOf(replay.plugins) });
}
