// Pictures and sounds as the server stores them: in parts, so that no step handles a whole file at once.
import type { AssetFiles } from '../../core/assets.ts';
import { mediaOf } from '../../core/compiler/media.ts';

/** Part of the database's format. */
const PART_BYTES = 192 * 1024;

export interface AssetHead {
  hash: string;
  /** The media type, from its content. */
  type: string;
  size: number;
}

export interface PackedAsset extends AssetHead {
  /** In base64. */
  parts: string[];
}

export function countParts({ size }: Pick<AssetHead, 'size'>): number {
  return Math.ceil(size / PART_BYTES);
}

export function typeOfAsset(bytes: Uint8Array): string {
  return mediaOf(bytes)?.type ?? 'application/octet-stream';
}

export function packAssets(files: AssetFiles): PackedAsset[] {
  return [...files].map(([hash, bytes]) => {
    const size = bytes.length;
    const whole = Buffer.from(bytes.buffer, bytes.byteOffset, size);
    const parts = Array.from({ length: countParts({ size }) }, (_, n) =>
      whole.toString('base64', n * PART_BYTES, (n + 1) * PART_BYTES),
    );
    return { hash, type: typeOfAsset(bytes), size, parts };
  });
}
