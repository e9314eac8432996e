// Stored pictures and sounds, read a part at a time, so that a slow reader holds little memory.

import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { type AssetHead, countParts, type PackedAsset } from '../plugins/packed-assets.ts';
import type { Assets } from '../store/assets.ts';

const MOST_BYTES = 32 * 2 ** 20;
const MOST_HEADS = 20_000;

export class AssetCache {
  /** Only of those that are released, which they then stay. */
  private readonly heads = new LRUCache<string, AssetHead>({ max: MOST_HEADS });
  private readonly parts = new LRUCache<string, Buffer>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ length }) => Math.max(1, length),
  });

  constructor(private readonly assets: Assets) {}

  /** Keeps the host's own, as far as there is room, so that they are served while the database is away. */
  keep(released: readonly PackedAsset[]): void {
    for (const { parts, ...head } of released) {
      if (this.parts.calculatedSize + head.size > MOST_BYTES) continue;
      this.heads.set(head.hash, head);
      for (const [number, data] of parts.entries())
        this.parts.set(`${head.hash} ${number}`, Buffer.from(data, 'base64'));
    }
  }

  async head(hash: string): Promise<(AssetHead & { released: boolean }) | undefined> {
    const kept = this.heads.get(hash);
    if (kept) return { ...kept, released: true };
    const head = await this.assets.head(hash);
    if (head?.released) this.heads.set(hash, head);
    return head;
  }

  /** `start`, and then these files. Each part is read when the one before has been taken. */
  stream(heads: readonly AssetHead[], start?: Uint8Array): ReadableStream<Uint8Array> {
    const waiting = heads.flatMap((head) =>
      Array.from({ length: countParts(head) }, (_, n) => [head.hash, n] as const),
    );
    return new ReadableStream(
      {
        start: (controller) => start && controller.enqueue(start),
        pull: async (controller) => {
          const next = waiting.shift();
          if (next) controller.enqueue(await this.part(...next));
          else controller.close();
        },
      },
      { highWaterMark: 0 },
    );
  }

  private async part(hash: string, number: number): Promise<Buffer> {
    const key = `${hash} ${number}`;
    const bytes = this.parts.get(key) ?? (await this.assets.part(hash, number));
    this.parts.set(key, bytes);
    // SQLite answers without a turn of the event loop, and so may a socket.
    await setImmediate();
    return bytes;
  }
}
