import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Facts } from './facts.ts';

/** A plugin as its author wrote it. */
export interface PluginSource {
  /** The path in `files` of the module whose default export is the plugin. */
  entry: string;
  /** Text by path, relative to the plugin's own folder, with "/" between names. */
  files: Record<string, string>;
  /** The SHA-256 of each picture and sound, by path. Left out if it has none. */
  assets?: Record<string, string>;
  /** For a plugin that is a folder: its name, to show in front of paths. */
  folder?: string;
}

export interface CompiledModule {
  path: string;
  /** The body of a function of `exports` and `__import`, with the source's line numbers. */
  code: string;
  /** From each specifier to an index in `CompiledPlugin.modules`. */
  imports: Record<string, number>;
  /** Missing from a JSON file, and from what Minosmith 0.1 compiled. */
  facts?: Facts;
}

export interface CompiledPlugin {
  /** Only the files that it imports. */
  source: PluginSource;
  hash: string;
  /** The entry comes first. */
  modules: CompiledModule[];
}

export function hashBytes(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

export function hashText(text: string): string {
  return hashBytes(new TextEncoder().encode(text));
}

/** The SHA-256 of a single file's text. The entry's own name never counts, so renaming changes nothing. */
export function hashSource({ entry, files, assets = {} }: PluginSource): string {
  const others = Object.keys(files)
    .filter((path) => path !== entry)
    .sort()
    .map((path) => [path, files[path]]);
  const media = Object.keys(assets)
    .sort()
    .map((path) => [path, null, assets[path]]);
  return hashText(
    others.length + media.length === 0 ? files[entry] : JSON.stringify([files[entry], ...others, ...media]),
  );
}

/** Of all the pictures and sounds of these plugins, each once. */
export function assetHashesOf(plugins: readonly { source: PluginSource }[]): string[] {
  return [...new Set(plugins.flatMap(({ source }) => Object.values(source.assets ?? {})))];
}
