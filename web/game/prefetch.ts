import type { Stack } from '../../core/stack/resolve.ts';
import { loadAsset } from '../assets/files.ts';
import { getSettings } from '../settings/store.ts';

/**
 * So that a picture or a sound is there when the game first uses it, and offline. They come one at a time, which
 * leaves the browser's other connections free. The kinds that the player has turned off are left out.
 */
export async function prefetchAssets({ entries, skin }: Stack, isWanted: () => boolean): Promise<void> {
  const ofSkin = [...JSON.stringify(skin ?? {}).matchAll(/"asset:(\w{64})\/(.+?)"/g)].map(([, hash, path]) => [
    path,
    hash,
  ]);
  const files = [...entries.flatMap(({ plugin }) => Object.entries(plugin.source.assets ?? {})), ...ofSkin];
  if (files.length === 0) return;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const [path, hash] of files) {
    const { modPictures, modSounds } = getSettings();
    if (isWanted() && (/(png|webp)$/i.test(path) ? modPictures : modSounds)) await loadAsset(hash);
  }
}
