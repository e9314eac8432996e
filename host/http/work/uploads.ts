// Checks what players publish. Each author's uploads are taken in turn.

import type { PublishRequest } from '../../../core/api/mods.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { PackedAsset } from '../../plugins/packed-assets.ts';
import type { NewPin } from '../../store/pins.ts';
import { inSlices } from '../../store/slices.ts';
import type { Store } from '../../store/store.ts';
import { checkRoom, countsOf, Line } from '../../workers/line.ts';
import { Pool } from '../../workers/pool.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Threads } from '../../workers/threads.ts';
import { pinsField } from '../library/versions.ts';
import type { Library } from '../library.ts';
import type { Ledger } from './ledger.ts';

const MOST_WAITING = 16;
const PURPOSE = 'check this plugin';

export interface Upload {
  plugin: LoadedPlugin;
  assets: PackedAsset[];
}

export class Uploads {
  private readonly line = new Line();
  /** Compiling cannot be cut into slices, so it has a thread of its own, and each address one place before it. */
  private readonly compiler = new Pool({ purpose: PURPOSE, threads: 1, queue: Infinity });
  private readonly compiling = new Line();

  constructor(
    private readonly parts: { threads: Threads; library: Library; store: Store; ledger: Ledger },
    private readonly seconds: number,
  ) {}

  /** Those that are being checked or waiting. */
  get load(): number {
    return this.line.payers.length;
  }

  /**
   * Checks what was sent, or else the released version with that hash. `accept` gives the versions that it is to be
   * played with, or throws to refuse it.
   */
  check(
    request: PublishRequest | string,
    payer: Payer,
    accept: (upload: Upload) => Promise<NewPin[]>,
  ): Promise<Upload & { pins: NewPin[] }> {
    const { seconds } = this;
    const { threads, library, store, ledger } = this.parts;
    const compile = <T>(work: () => Promise<T>): Promise<T> =>
      this.compiling.take({ ...payer, person: payer.address }, '', work);
    const loadPending = async (hash: string): Promise<LoadedPlugin> => {
      const [{ source }] = await store.plugins.load([hash]);
      return compile(() => this.compiler.run('load', source, 1000 * seconds));
    };
    checkRoom(countsOf(this.line.payers, payer), MOST_WAITING, PURPOSE);
    return this.line.take(payer, '', async () => {
      const upload =
        typeof request === 'string'
          ? { plugin: (await library.load([request]))[0], assets: [] }
          : await compile(() => this.compiler.run('loadUpload', request, 1000 * seconds));
      const pins = await accept(upload);
      const plugin = { ...upload.plugin, manifest: { ...upload.plugin.manifest, ...pinsField(pins) } };
      const others: LoadedPlugin[] = [];
      await inSlices(await library.hashesUnder(plugin, pins), async (hash) => {
        const code = await library.code(hash);
        others.push(code === undefined ? await loadPending(hash) : JSON.parse(code));
      });
      await threads.run('audit', { plugin, others, seconds }, { payer, onCosts: ledger.for('checks') });
      return { ...upload, pins };
    });
  }

  close(): Promise<void> {
    return this.compiler.close();
  }
}
