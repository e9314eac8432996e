// Sound files and music. A page fetches this, and all behind it, only for a game that has some.
import { assetOf } from '../../core/assets.ts';
import type { Skin } from '../../core/plugin-api.ts';
import type { StackEntry } from '../../core/stack/resolve.ts';
import type { Cue } from './cues.ts';
import { dropMusic } from './music.ts';
import { playIfReady, stopSounds } from './samples.ts';
import { prepareSounds } from './sound-files.ts';

export { setMusic } from './music.ts';
export { playSound, stopSounds } from './samples.ts';

export function fetchAhead(skin: Skin | undefined, entries: readonly StackEntry[]): void {
  const files = entries.flatMap(({ plugin }) => Object.entries(plugin.source.assets ?? {}));
  const sounds = files.flatMap(([path, hash]) => (/\.(ogg|mp3|wav)$/i.test(path) ? assetOf(hash, path) : []));
  void prepareSounds([...Object.values(skin?.sounds ?? {}), ...sounds]);
}

/** false if the skin has no sound for it, or none that can be played now. The engine's own is then due. */
export function playCue(owner: object, skin: Skin | undefined, { name, pitch = 1 }: Cue): boolean {
  const sounds = skin?.sounds;
  const sound = sounds?.[name] ?? (name === 'quad' ? sounds?.clear : undefined);
  return sound !== undefined && playIfReady(owner, { sound, volume: 1, pitch });
}

/** Ends all that `owner` has begun. */
export function release(owner: object): void {
  dropMusic(owner);
  stopSounds(owner);
}
