// The build compiles and describes the shipped plugins once, which spares every command a second of start-up.
// They are still read as source: an entry counts only while its files say what they said then.
import { hash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { decodeText } from '../../core/compiler/text.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { DIST, SHIPPED_PLUGINS } from '../package.ts';
import { keepAssets } from './assets.ts';

const FILE = join(DIST, 'plugins.json');
let entries: Map<string, LoadedPlugin> | undefined;

function keyOf(path: string): string {
  return relative(SHIPPED_PLUGINS, path).replaceAll(sep, '/');
}

export function writePrebuilt(plugins: Iterable<{ path: string; plugin: LoadedPlugin }>): void {
  writeFileSync(FILE, JSON.stringify([...plugins].map(({ path, plugin }) => [keyOf(path), plugin])));
}

function readEntries(): Map<string, LoadedPlugin> {
  entries ??= new Map(existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : []);
  return entries;
}

/** The ids that came with this build, which in a clone are not all that lie in the shipped folder. */
export function prebuiltIds(): Set<string> {
  return new Set([...readEntries().values()].map(({ manifest }) => manifest.id));
}

export function findPrebuilt(path: string): LoadedPlugin | undefined {
  const plugin = readEntries().get(keyOf(path));
  if (!plugin) return undefined;
  const home = plugin.source.folder ? path : dirname(path);
  const isCurrent = Object.entries(plugin.source.files).every(
    ([name, text]) => existsSync(join(home, name)) && decodeText(readFileSync(join(home, name))) === text,
  );
  if (!isCurrent) return undefined;
  const assets = new Map<string, Uint8Array>();
  for (const [name, expected] of Object.entries(plugin.source.assets ?? {})) {
    const bytes = existsSync(join(home, name)) && readFileSync(join(home, name));
    if (!bytes || hash('sha256', bytes) !== expected) return undefined;
    assets.set(expected, bytes);
  }
  keepAssets(plugin.source, assets);
  return plugin;
}
