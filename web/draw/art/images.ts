// Decoded images, within a budget of memory. Each sprite is cut from its file, so that its neighbours on a sheet
// cannot bleed into it, and is kept at little more than the largest size at which it has been drawn.
import { hashOfAsset, imageOf } from '../../../core/assets.ts';
import type { Sprite } from '../../../core/plugin-api.ts';
import { loadAsset } from '../../assets/files.ts';

export interface Cut {
  bitmap: ImageBitmap;
  /** Of the sprite in its file. */
  width: number;
  height: number;
  /** The bitmap's size as a share of that. */
  scale: number;
  used: number;
}

interface Wish {
  sprite: Sprite;
  width: number;
  height: number;
}

/** In pixels, of four bytes each. */
const FILES_BUDGET = 12e6;
const CUTS_BUDGET = 16e6;
/** What a bitmap counts as at least, and so a bound on their number. */
const LEAST_PIXELS = 4096;
const MOST_WISHES = 4096;
/** A cut that was used this lately is not dropped for another. */
const IN_USE_MS = 3000;
const RETRY_MS = 10_000;
/** Cutting takes at most about this long in each `TURN_MS`. */
const CUTTING_MS = 8;
const TURN_MS = 16;

const pixelsOf = ({ width, height }: ImageBitmap): number => Math.max(LEAST_PIXELS, width * height);
const isSharp = (cut: Cut, width: number, height: number): boolean =>
  cut.scale === 1 || (cut.width * cut.scale >= width && cut.height * cut.scale >= height);

class Images {
  onLoad: (() => void) | undefined;
  /** By hash, the latest last. */
  private readonly files = new Map<string, ImageBitmap>();
  private readonly cuts = new Map<string, Cut>();
  private cutPixels = 0;
  private sweptAt = -Infinity;
  /** By hash and then by sprite. */
  private readonly wishes = new Map<string, Map<string, Wish>>();
  /** The hashes of files that cannot be decoded, or for now cannot be fetched. */
  private readonly refused = new Set<string>();
  private turn = { began: 0, spent: 0 };
  private decoding = Promise.resolve();

  /** For drawing at that size in pixels. What is missing is fetched, and meanwhile a smaller cut may be given. */
  get(sprite: Sprite, width: number, height: number): Cut | undefined {
    const hash = hashOfAsset(imageOf(sprite));
    const key = typeof sprite === 'string' ? hash : `${hash} ${sprite.part}`;
    const now = performance.now();
    const cut = this.cuts.get(key);
    if (cut) cut.used = now;
    if ((cut && isSharp(cut, width, height)) || this.refused.has(hash) || !this.makeRoom()) return cut;
    const file = this.files.get(hash);
    if (file && this.hasTime()) return this.cut(file, key, { sprite, width, height });
    const wishes = this.wishes.get(hash) ?? new Map<string, Wish>();
    if (wishes.size < MOST_WISHES && width > (wishes.get(key)?.width ?? -1)) wishes.set(key, { sprite, width, height });
    if (!this.wishes.has(hash)) {
      this.wishes.set(hash, wishes);
      void this.load(hash, wishes);
    }
    return cut;
  }

  /** As `get`, for a picture that is kept and so must not be made from a smaller cut. */
  getSharp(sprite: Sprite, side: number): Cut | undefined {
    const cut = this.get(sprite, side, side);
    return cut && isSharp(cut, side, side) ? cut : undefined;
  }

  private async load(hash: string, wishes: Map<string, Wish>): Promise<void> {
    const blob = await loadAsset(hash);
    // One file at a time, as each may take 16 MB.
    if (blob) this.decoding = this.decoding.then(() => this.grant(hash, blob, wishes)).catch(() => this.refuse(hash));
    else {
      this.refuse(hash);
      // A picture that stands still asks again only when it is drawn again.
      setTimeout(() => {
        this.refused.delete(hash);
        this.onLoad?.();
      }, RETRY_MS);
    }
  }

  private refuse(hash: string): void {
    this.refused.add(hash);
    this.wishes.delete(hash);
  }

  private async grant(hash: string, blob: Blob, wishes: Map<string, Wish>): Promise<void> {
    if (!this.makeRoom()) return void this.wishes.delete(hash);
    const file = this.files.get(hash) ?? (await createImageBitmap(blob));
    this.keep(hash, file);
    this.wishes.delete(hash);
    for (const [key, wish] of wishes) {
      while (!this.hasTime()) await new Promise((resolve) => setTimeout(resolve, TURN_MS));
      const cut = this.cuts.get(key);
      if (!(cut && isSharp(cut, wish.width, wish.height)) && this.makeRoom()) this.cut(file, key, wish);
    }
    this.onLoad?.();
  }

  private keep(hash: string, file: ImageBitmap): void {
    this.files.delete(hash);
    let pixels = pixelsOf(file);
    for (const [other, bitmap] of [...this.files].reverse()) {
      pixels += pixelsOf(bitmap);
      if (pixels <= FILES_BUDGET) continue;
      bitmap.close();
      this.files.delete(other);
    }
    this.files.set(hash, file);
  }

  private hasTime(): boolean {
    const now = performance.now();
    if (now - this.turn.began > TURN_MS + 2 * this.turn.spent) this.turn = { began: now, spent: 0 };
    return this.turn.spent < CUTTING_MS;
  }

  private makeRoom(): boolean {
    const now = performance.now();
    if (this.cutPixels >= CUTS_BUDGET && now - this.sweptAt > TURN_MS) {
      this.sweptAt = now;
      for (const [key, { used }] of this.cuts) if (now - used > IN_USE_MS) this.drop(key);
    }
    return this.cutPixels < CUTS_BUDGET;
  }

  private drop(key: string): void {
    const { bitmap } = this.cuts.get(key) ?? {};
    if (!bitmap) return;
    this.cutPixels -= pixelsOf(bitmap);
    this.cuts.delete(key);
    bitmap.close();
  }

  private cut(file: ImageBitmap, key: string, { sprite, ...wanted }: Wish): Cut {
    const began = performance.now();
    const [x, y, width, height] = typeof sprite === 'string' ? [0, 0, file.width, file.height] : sprite.part;
    const share = Math.max(wanted.width / width, wanted.height / height, 1 / 2048);
    const scale = Math.min(1, 2 ** Math.ceil(Math.log2(share)));
    const copy = (from: ImageBitmap, left: number, top: number, by: number): ImageBitmap => {
      const canvas = new OffscreenCanvas(Math.ceil(width * by), Math.ceil(height * by));
      const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
      context.imageSmoothingQuality = by < 1 ? 'medium' : 'low';
      context.drawImage(from, left, top, width, height, 0, 0, canvas.width, canvas.height);
      return canvas.transferToImageBitmap();
    };
    // Scaling down mixes in the pixels around a part, so the part is first copied by itself.
    const part = scale < 1 && typeof sprite !== 'string' ? copy(file, x, y, 1) : undefined;
    const bitmap = part ? copy(part, 0, 0, scale) : copy(file, x, y, scale);
    part?.close();
    const cut = { bitmap, width, height, scale, used: performance.now() };
    this.drop(key);
    this.cuts.set(key, cut);
    this.cutPixels += pixelsOf(bitmap);
    this.turn.spent += cut.used - began;
    return cut;
  }
}

export const images = new Images();
