// The service worker's copies of pictures and sounds. When there is no more room, those used longest ago go.

const MOST_BYTES = 96 * 2 ** 20;
/** What a file costs the browser, however small it is. */
const LEAST_BYTES = 32 * 1024;

/** Sizes by address. The one that was used longest ago comes first. */
type Sizes = Map<string, number>;

export class KeptAssets {
  private sizes: Sizes | undefined;
  private work = Promise.resolve();
  private waiting = 0;

  /** `list` is the address under which the sizes are kept. */
  constructor(
    private readonly cacheName: string,
    private readonly list: string,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  /** A copy is never stale, as its address is its hash. `later` is given the work that goes on after the response. */
  async fetch(request: Request, later: (work: Promise<unknown>) => void): Promise<Response> {
    const { url } = request;
    const kept = await caches.match(url, { cacheName: this.cacheName, ignoreVary: true }).catch(() => undefined);
    const response = kept ?? (await fetch(request));
    // What awaits review is given to its author alone, and is not to be kept.
    if (response.ok && response.headers.get('Cache-Control')?.includes('immutable'))
      later(this.use(url, response.clone(), !kept).catch(() => {}));
    return response;
  }

  private async use(url: string, response: Response, isNew: boolean): Promise<void> {
    const body = await response.blob();
    this.waiting++;
    // One at a time, so that none undoes another.
    const turn = this.work.then(async () => {
      this.waiting--;
      const cache = await caches.open(this.cacheName);
      this.sizes ??= await this.readSizes(cache);
      this.sizes.delete(url);
      this.sizes.set(url, Math.max(LEAST_BYTES, body.size));
      await this.makeRoom(cache, this.sizes);
      if (isNew) await cache.put(url, new Response(body, { headers: response.headers }));
      if (this.waiting === 0) await cache.put(this.list, Response.json([...this.sizes]));
    });
    this.work = turn.catch(() => {});
    return turn;
  }

  /** A worker may be stopped between keeping a file and listing it. */
  private async readSizes(cache: Cache): Promise<Sizes> {
    const sizes: Sizes = new Map((await (await cache.match(this.list))?.json()) ?? []);
    for (const { url } of await cache.keys()) {
      if (url === this.list || sizes.has(url)) continue;
      sizes.set(url, Math.max(LEAST_BYTES, (await (await cache.match(url))?.blob())?.size ?? 0));
    }
    return sizes;
  }

  private async makeRoom(cache: Cache, sizes: Sizes): Promise<void> {
    let total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    for (const [oldest, size] of sizes) {
      if (total <= this.mostBytes) break;
      await cache.delete(oldest);
      sizes.delete(oldest);
      total -= size;
    }
  }
}
