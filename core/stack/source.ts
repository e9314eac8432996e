import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { ASSET_EXTENSION } from '../assets.ts';
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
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

export function checkHash(value: unknown, field: string): string {
  return check.matching(value, field, /^[\da-f]{64}$/, 'a SHA-256');
}

/** Of all the pictures and sounds of these plugins, each once. */
export function assetHashesOf(plugins: readonly { source: PluginSource }[]): string[] {
  return [...new Set(plugins.flatMap(({ source }) => Object.values(source.assets ?? {})))];
}

export function checkAssetHashes(value: unknown, field: string): Pick<PluginSource, 'assets'> {
  const given = Object.entries(check.record(value ?? {}, field));
  check.whole(given.length, `the number of ${field}`, 0, LIMITS.filesInPlugin);
  const entries = given.map(([path, hash]) => [
    check.matching(
      check.text(path, `a path in ${field}`, 1000),
      `a path in ${field}`,
      ASSET_EXTENSION,
      'that of a picture or a sound',
    ),
    checkHash(hash, `each of ${field}`),
  ]);
  return entries.length > 0 ? { assets: Object.fromEntries(entries) } : {};
}

/** The shape only; compiling checks the size and the paths. */
export function checkSource(value: unknown, field: string): PluginSource {
  const { entry, files, assets, folder } = check.record(value, field);
  const texts = Object.entries(check.record(files, `${field}.files`)).map(([path, text]) => {
    if (typeof text === 'string' && text.length > LIMITS.sourceBytes)
      throw new Refusal(
        'over-limit',
        { what: 'source-bytes', limit: LIMITS.sourceBytes },
        "a plugin's source is over the limit of 1 MB.",
      );
    return [
      check.text(path, `a path in ${field}.files`, 1000),
      check.text(text, `each of ${field}.files`, LIMITS.sourceBytes),
    ];
  });
  return {
    entry: check.text(entry, `${field}.entry`, 1000),
    files: Object.fromEntries(texts),
    ...checkAssetHashes(assets, `${field}.assets`),
    ...(folder === undefined ? {} : { folder: check.text(folder, `${field}.folder`, 1000) }),
  };
}
