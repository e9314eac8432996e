// Pictures and sounds, as plugins and the engine name them. Their bytes travel apart, by hash.
import * as check from './check.ts';
import { LIMITS } from './limits.ts';
import type { Asset, Sprite } from './plugin-api.ts';

/** Bytes by their SHA-256. */
export type AssetFiles = ReadonlyMap<string, Uint8Array>;

/** What importing a file gives is this, the hash, a slash and the path in the plugin. */
export const ASSET_PREFIX = 'asset:';
const HASH_END = 70;
export const ASSET_EXTENSION = /\.(png|webp|ogg|mp3|wav)$/i;
const ASSET = /^asset:[\da-f]{64}\/.{1,1000}$/s;
const IMAGE = /\.(png|webp)$/i;
const SOUND = /\.(ogg|mp3|wav)$/i;

export function assetOf(hash: string, path: string): Asset {
  return `${ASSET_PREFIX}${hash}/${path}` as Asset;
}

export function hashOfAsset(asset: Asset): string {
  return asset.slice(ASSET_PREFIX.length, HASH_END);
}

export function pathOfAsset(asset: Asset): string {
  return asset.slice(HASH_END + 1);
}

export function imageOf(sprite: Sprite): Asset {
  return typeof sprite === 'string' ? sprite : sprite.image;
}

function checkImported(value: unknown, field: string, extension: RegExp, expected: string): Asset {
  return check.matching(check.matching(value, field, ASSET, expected), field, extension, expected) as Asset;
}

export function checkSound(value: unknown, field: string): Asset {
  return checkImported(value, field, SOUND, "an imported sound, as from: import pop from './pop.wav'");
}

export function checkSprite(value: unknown, field: string): Sprite {
  const expected = "an imported image, as from: import gem from './gem.png'";
  if (!check.isRecord(value)) return checkImported(value, field, IMAGE, expected);
  const image = checkImported(value.image, `${field}.image`, IMAGE, expected);
  const { part } = value;
  if (!Array.isArray(part) || part.length !== 4)
    return check.refuse(`${field}.part`, '[x, y, width, height] in pixels', part);
  const [x, y, width, height] = part.map((each, n) =>
    check.number(each, `${field}.part[${n}]`, n < 2 ? 0 : 1, LIMITS.imageSide),
  );
  return { image, part: [x, y, width, height] };
}
