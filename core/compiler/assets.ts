// A plugin's pictures and sounds are checked wherever their bytes come in: from a folder, an upload or the studio.
import type { AssetFiles } from '../assets.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { hashBytes, type PluginSource } from '../stack/source.ts';
import { type Media, mediaOf, otherKindOf } from './media.ts';

export function checkAssetBytes(total: number, path: string): void {
  if (total <= LIMITS.assetBytes) return;
  throw new Refusal(
    'over-limit',
    { what: 'asset-bytes', limit: LIMITS.assetBytes, path },
    `with "${path}", the plugin's pictures and sounds are over the limit of 8 MB together.`,
  );
}

/** Refuses a file that is not what its name says, or that is too large by itself. */
export function checkAsset(path: string, bytes: Uint8Array): Media {
  checkAssetBytes(bytes.length, path);
  const media = mediaOf(bytes);
  const named = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  if (media?.extension !== named) {
    const other = otherKindOf(bytes);
    const advice = media
      ? `Its content is ${media.extension.toUpperCase()}: name it .${media.extension}.`
      : `It is ${other ?? 'damaged, or of another kind'}. Save it again as ${named.toUpperCase()}.`;
    throw new Refusal(
      'wrong-format',
      { what: 'asset', path },
      `"${path}" is not the ${named.toUpperCase()} file that its name says. ${advice}`,
    );
  }
  if ('width' in media && Math.max(media.width, media.height) > LIMITS.imageSide) {
    throw new Refusal(
      'over-limit',
      { what: 'image-side', limit: LIMITS.imageSide, path },
      `"${path}" is ${media.width} by ${media.height} pixels; the limit is ${LIMITS.imageSide} a side.`,
    );
  }
  if ('seconds' in media && media.seconds > LIMITS.soundSeconds) {
    throw new Refusal(
      'over-limit',
      { what: 'sound-seconds', limit: LIMITS.soundSeconds, path },
      `"${path}" lasts ${Math.ceil(media.seconds)} seconds; the limit is 5 minutes.`,
    );
  }
  return media;
}

/** Gathers one plugin's assets, and holds them to the limits. */
export class AssetGatherer {
  readonly files = new Map<string, Uint8Array>();
  private total = 0;

  /** Gives the hash. */
  add(path: string, bytes: Uint8Array): string {
    this.total += bytes.length;
    checkAssetBytes(this.total, path);
    checkAsset(path, bytes);
    const hash = hashBytes(bytes);
    this.files.set(hash, bytes);
    return hash;
  }
}

/** Those of `given` that `source` names. All must be there, with their true hashes and within the limits. */
export function checkAssetsOf(source: PluginSource, given: AssetFiles): AssetFiles {
  const gatherer = new AssetGatherer();
  for (const [path, hash] of Object.entries(source.assets ?? {})) {
    const bytes = given.get(hash);
    if (!bytes)
      throw new Refusal('not-found', { what: 'asset', name: path }, `"${path}" did not come with its plugin.`);
    if (gatherer.add(path, bytes) !== hash)
      throw new Refusal('damaged', { what: 'asset', path }, `"${path}" does not match its hash.`);
  }
  return gatherer.files;
}
