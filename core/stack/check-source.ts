// Checks a plugin's source that has come from outside.
import { ASSET_EXTENSION } from '../assets.ts';
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { PluginSource } from './source.ts';

export function checkHash(value: unknown, field: string): string {
  return check.matching(value, field, /^[\da-f]{64}$/, 'a SHA-256');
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
