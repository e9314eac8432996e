// Checks what players publish. Each author's uploads are taken in turn.

import type { PublishRequest } from '../../../core/api/mods.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { PackedAsset } from '../../plugins/packed-assets.ts';
import { checkRoom, countsOf, Line } from '../../workers/line.ts';
import { Pool } from '../../workers/pool.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Threads } from '../../workers/threads.ts';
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
    private readonly parts: { threads: Threads; library: Library; ledger: Ledger },
    private readonly seconds: number,
  ) {}

  /** Those that are being checked or waiting. */
  get load(): number {
    return this.line.payers.length;
  }

  /** `accept` throws to refuse the plugin before it is played. */
  check(request: PublishRequest, payer: Payer, accept: (upload: Upload) => Promise<void>): Promise<Upload> {
    const { seconds } = this;
    const { threads, library, ledger } = this.parts;
    checkRoom(countsOf(this.line.payers, payer), MOST_WAITING, PURPOSE);
    return this.line.take(payer, '', async () => {
      const upload = await this.compiling.take({ ...payer, person: payer.address }, '', () =>
        this.compiler.run('loadUpload', request, 1000 * seconds),
      );
      await accept(upload);
      const { plugin } = upload;
      const others = await library.pluginsUnder(plugin);
      await threads.run('audit', { plugin, others, seconds }, { payer, onCosts: ledger.for('checks') });
      return upload;
    });
  }

  close(): Promise<void> {
    return this.compiler.close();
  }
}
