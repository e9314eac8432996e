// Pictures of the shipped games take many seconds to play for, so they are kept in pictures.jsonl, which a test checks.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Picture, Showcase } from '../../core/api/picture.ts';
import { isExpected } from '../../core/errors.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { DIST, ROOT } from '../package.ts';
import { DEFAULT_MIXES } from './defaults.ts';

/** A line is a variant and its picture. */
export const PICTURES_FILE: string = join(ROOT, 'host/plugins/pictures.jsonl');

/** A step of the build. Each picture goes under its stack's hash, so that it never stands for a plugin that a host has replaced. */
export function writeShowcase(plugins: ReadonlyMap<string, LoadedPlugin>): void {
  const lines = readFileSync(PICTURES_FILE, 'utf8').split('\n').filter(Boolean);
  const pictures = lines.flatMap((line) => {
    const [variant, picture]: [string, Picture] = JSON.parse(line);
    try {
      return [[resolveVariant(variant, plugins).hash, picture] as const];
    } catch (error) {
      // In a clone, a shipped plugin may have been removed or broken.
      if (isExpected(error)) return [];
      throw error;
    }
  });
  const showcase: Showcase = { mixes: DEFAULT_MIXES, pictures: Object.fromEntries(pictures) };
  writeFileSync(join(DIST, 'web/showcase.json'), JSON.stringify(showcase));
}
