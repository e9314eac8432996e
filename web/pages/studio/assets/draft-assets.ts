// Where the studio finds a draft's pictures and sounds: in this browser, or else on the server.
import type { AssetFiles } from '../../../../core/assets.ts';
import { assetHashesOf, type PluginSource } from '../../../../core/stack/source.ts';
import { holdAssets, loadAsset } from '../../../assets/files.ts';
import { gatherAssets } from '../../../assets/gather.ts';
import { STORAGE_FULL, type Tell } from '../storage.ts';
import { readFile, writeFiles } from './database.ts';

const PATIENCE_MS = 10_000;

export class DraftAssets {
  /** The sizes of those that the page holds, by hash. */
  readonly sizes = new Map<string, number>();
  /** Rises when files are brought in, as one may be what a draft has lacked. */
  revision = 0;

  constructor(private readonly tell: Tell) {}

  /** They last as long as the page even if they cannot be stored. */
  async keep(files: AssetFiles): Promise<void> {
    this.revision++;
    if (files.size > 0) await this.store(files);
  }

  /** One from the server is kept here too, so that the draft no longer depends on it. */
  readonly load = async (hash: string): Promise<Blob | undefined> => {
    await this.restore(hash);
    const blob = await loadAsset(hash);
    if (blob && !this.sizes.has(hash)) await this.store(new Map([[hash, new Uint8Array(await blob.arrayBuffer())]]));
    return blob;
  };

  /** Makes those in this browser ready for a game, and does not wait for the server's. */
  async prepare(source: PluginSource): Promise<void> {
    const hashes = assetHashesOf([{ source }]);
    await Promise.all(hashes.map((hash) => this.restore(hash)));
    for (const hash of hashes) if (!this.sizes.has(hash)) void this.load(hash);
  }

  /** Those that can be had. */
  filesOf(source: PluginSource): Promise<AssetFiles> {
    return gatherAssets(assetHashesOf([{ source }]), PATIENCE_MS, this.load);
  }

  private async restore(hash: string): Promise<void> {
    const bytes = this.sizes.has(hash) ? undefined : await readFile(hash).catch(() => undefined);
    if (bytes) this.hold(new Map([[hash, bytes]]));
  }

  private async store(files: AssetFiles): Promise<void> {
    this.hold(files);
    await writeFiles(files).catch(() => this.tell(STORAGE_FULL));
  }

  private hold(files: AssetFiles): void {
    holdAssets(files);
    for (const [hash, { length }] of files) this.sizes.set(hash, length);
  }
}
