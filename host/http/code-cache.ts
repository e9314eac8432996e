// Stored plugins, ready to run. Each is compiled from its source by this process, as the verifier's copy is.
import { LRUCache } from 'lru-cache';
import type { PluginSource } from '../../core/stack/source.ts';
import type { Plugins } from '../store/plugins.ts';
import { Pool } from '../workers/pool.ts';

const MOST_CHARACTERS = 32 * 2 ** 20;
const COMPILING_LIMIT_MS = 60_000;

function sizeOf(source: PluginSource | undefined): number {
  return Object.values(source?.files ?? {}).reduce((sum, text) => sum + text.length, 0);
}

export class CodeCache {
  /** Of the mods on offer, so that they can still be played while the database is away. */
  private readonly sources = new Map<string, PluginSource>();
  private sourcesSize = 0;
  private readonly compiled = new LRUCache<string, string>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: ({ length }) => length,
  });
  private readonly compiling = new Map<string, Promise<string | undefined>>();
  private readonly pool = new Pool({ purpose: 'compile this plugin', threads: 1, queue: 256 });

  constructor(private readonly plugins: Plugins) {}

  /** Keeps its source, if there is room. */
  async keep(hash: string): Promise<void> {
    if (this.sourcesSize >= MOST_CHARACTERS || this.sources.has(hash)) return;
    const source = await this.plugins.releasedSource(hash);
    if (source) this.sources.set(hash, source);
    this.sourcesSize += sizeOf(source);
  }

  forget(hash: string): void {
    this.sourcesSize -= sizeOf(this.sources.get(hash));
    this.sources.delete(hash);
  }

  /** A `LoadedPlugin` as JSON, if it is released. */
  async code(hash: string): Promise<string | undefined> {
    const kept = this.compiled.get(hash);
    if (kept !== undefined) return kept;
    const compiling = this.compiling.get(hash) ?? this.compile(hash).finally(() => this.compiling.delete(hash));
    this.compiling.set(hash, compiling);
    return compiling;
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async sourceOf(hash: string): Promise<PluginSource | undefined> {
    return this.sources.get(hash) ?? this.plugins.releasedSource(hash);
  }

  private async compile(hash: string): Promise<string | undefined> {
    const source = await this.sourceOf(hash);
    if (!source) return undefined;
    const code = JSON.stringify(await this.pool.run('load', source, COMPILING_LIMIT_MS));
    this.compiled.set(hash, code);
    return code;
  }
}
