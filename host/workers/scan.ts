// Follows the plugins folder from a thread of its own, which remembers what it has read and what it has told.

import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { SHIPPED_PLUGINS } from '../package.ts';
import { assetsOf } from '../plugins/assets.ts';
import { type Catalogue, openCatalogue, type Reading, readCandidate, scanFolder } from '../plugins/catalogue.ts';
import { type PackedAsset, packAssets } from '../plugins/packed-assets.ts';
import { prebuiltIds } from '../plugins/prebuilt.ts';

/** A batch is taken in and stored in one piece by the thread that answers requests. */
const BATCH_CHANGES = 16;
const BATCH_CHARACTERS = 64 * 1024;
/** These may pass with no edit. */
const PASSING = ['too-slow', 'cannot-read'];

/** With no `plugin`, it is gone. */
export interface Change {
  id: string;
  plugin?: LoadedPlugin;
  shipped: boolean;
}

export interface Batch {
  /** To give with the next call. */
  cursor: string;
  /** The cursor was not known, so this and the batches after it hold every plugin. */
  isWhole: boolean;
  changes: Change[];
  /** The pictures and sounds of the plugins in `changes`. */
  assets: PackedAsset[];
  /** Those that have not been told before. */
  problems: string[];
  more: boolean;
}

function stampOfFile({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function stampAt(path: string): string {
  try {
    return stampOfFile(statSync(path));
  } catch {
    return '';
  }
}

/** Changes whenever a file in or under `path` does. */
function stampOf(path: string, visited: Set<string>): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${path} ${stampOfFile(stats)}\n`;
    const real = realpathSync(path);
    if (visited.has(real)) return '';
    visited.add(real);
    return readdirSync(path)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .map((name) => stampOf(join(path, name), visited))
      .join('');
  } catch {
    return '';
  }
}

class Scanner {
  private cursor = randomUUID();
  private stamp: string | undefined;
  /** By path, with the stamp of each path that the reading touched. */
  private readings = new Map<string, { reading: Reading; stamps: Map<string, string> }>();
  private told: Catalogue['plugins'] = new Map();
  private reported = new Set<string>();
  private changes: Change[] = [];
  private problems: string[] = [];

  next(folder: string, cursor: string | undefined): Batch {
    const isWhole = cursor !== this.cursor;
    if (isWhole) [this.stamp, this.told, this.changes] = [undefined, new Map(), []];
    if (isWhole || !this.hasMore) this.look(folder);
    this.cursor = randomUUID();
    const changes: Change[] = [];
    for (let size = 0; this.changes.length > 0 && changes.length < BATCH_CHANGES && size < BATCH_CHARACTERS; ) {
      const change = this.changes.pop() as Change;
      changes.push(change);
      size += JSON.stringify(change).length;
      for (const { length } of assetsOf(change.plugin ? [change.plugin] : []).values()) size += length;
    }
    const problems = this.problems.splice(0, BATCH_CHANGES);
    const assets = packAssets(assetsOf(changes.flatMap(({ plugin }) => plugin ?? [])));
    return { cursor: this.cursor, isWhole, changes, assets, problems, more: this.hasMore };
  }

  private get hasMore(): boolean {
    return this.changes.length + this.problems.length > 0;
  }

  /** Looking again, unlike the system's notices, also follows links, network drives and a folder that is made late. */
  private look(folder: string): void {
    const stamp = stampOf(folder, new Set());
    if (stamp === this.stamp) return;
    const { plugins, problems } = this.read(folder);
    const shipped = prebuiltIds();
    for (const id of new Set([...this.told.keys(), ...plugins.keys()])) {
      const plugin = plugins.get(id);
      if (plugin !== this.told.get(id)) this.changes.push({ id, plugin, shipped: shipped.has(id) });
    }
    const texts = problems.map(({ path, message }) => `Skipped ${path}\n${message}`);
    this.problems = this.problems.concat(texts.filter((text) => !this.reported.has(text)));
    [this.stamp, this.told, this.reported] = [stamp, plugins, new Set(texts)];
  }

  /** Only a plugin one of whose files has changed is compiled again. */
  private read(folder: string): Catalogue {
    const before = this.readings;
    this.readings = new Map();
    const read = (path: string): Reading => {
      let kept = before.get(path);
      if (!kept || [...kept.stamps].some(([file, stamp]) => stampAt(file) !== stamp)) {
        const stamps = new Map<string, string>();
        const reading = readCandidate(path, (file) => stamps.has(file) || stamps.set(file, stampAt(file)));
        kept = { reading, stamps };
      }
      if (!PASSING.includes(kept.reading.problem?.code ?? '')) this.readings.set(path, kept);
      return kept.reading;
    };
    if (!existsSync(folder)) return openCatalogue();
    // `openCatalogue` reads the shipped folder only once.
    const isShipped = realpathSync(folder) === realpathSync(SHIPPED_PLUGINS);
    return isShipped ? scanFolder(folder, new Map(), read) : openCatalogue(folder, read);
  }
}

const scanner = new Scanner();

/** The next of the changes since `cursor`. */
export function scan({ folder, cursor }: { folder: string; cursor?: string }): Batch {
  return scanner.next(folder, cursor);
}
