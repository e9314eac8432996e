// Takes in the changes that the scanning thread finds in the plugins folder.

import type { Logger } from 'pino';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { Plugins } from '../../store/plugins.ts';
import { inSlices } from '../../store/slices.ts';
import { Pool } from '../../workers/pool.ts';
import type { Change } from '../../workers/scan.ts';
import type { AssetCache } from '../asset-cache.ts';

const SCAN_LIMIT_MS = 600_000;

export class Folder {
  private cursor: string | undefined;
  private readonly scanner = new Pool({ purpose: 'read the plugins folder', threads: 1, queue: 0 });

  constructor(
    private readonly path: string,
    private readonly plugins: Plugins,
    private readonly assets: AssetCache,
    private readonly log: Logger,
  ) {}

  /** What differs from `own`. Each version is stored before it is offered, so that no ticket names one that could be lost. */
  async changes(own: ReadonlyMap<string, LoadedPlugin>): Promise<Change[]> {
    const changes = new Map<string, Change>();
    let { cursor } = this;
    // After a failure, the next look starts from nothing.
    this.cursor = undefined;
    for (let more = true; more; ) {
      const batch = await this.scanner.run('scan', { folder: this.path, cursor }, SCAN_LIMIT_MS);
      ({ cursor, more } = batch);
      for (const problem of batch.problems) this.log.warn(problem);
      if (batch.isWhole) {
        changes.clear();
        await inSlices(own.keys(), (id) => void changes.set(id, { id, shipped: false }));
      }
      const fresh = batch.changes.flatMap(({ id, plugin }) =>
        plugin && plugin.hash !== own.get(id)?.hash ? plugin : [],
      );
      if (fresh.length > 0) await this.plugins.release(fresh, batch.assets);
      this.assets.keep(batch.assets);
      for (const change of batch.changes) {
        const before = own.get(change.id);
        const isSame =
          before?.hash === change.plugin?.hash &&
          before?.source.entry === change.plugin?.source.entry &&
          before?.source.folder === change.plugin?.source.folder;
        if (isSame) changes.delete(change.id);
        else changes.set(change.id, change);
      }
    }
    this.cursor = cursor;
    return [...changes.values()];
  }

  close(): Promise<void> {
    return this.scanner.close();
  }
}
