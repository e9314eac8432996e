// The code of the mods on offer, in memory, so that they can still be played while the database is away.
import type { Plugins } from '../store/plugins.ts';

const MOST_CHARACTERS = 32 * 2 ** 20;

export class CodeCache {
  private kept = new Map<string, string>();

  constructor(private readonly plugins: Plugins) {}

  /** Keeps as many of these as fit, and forgets all others. */
  async keep(hashes: string[]): Promise<void> {
    const kept = new Map<string, string>();
    let size = 0;
    for (const hash of hashes) {
      const code = await this.code(hash);
      size += code?.length ?? 0;
      if (size > MOST_CHARACTERS) break;
      if (code !== undefined) kept.set(hash, code);
    }
    this.kept = kept;
  }

  async code(hash: string): Promise<string | undefined> {
    return this.kept.get(hash) ?? this.plugins.releasedCode(hash);
  }
}
