import { LIMITS } from '../limits.ts';
import type { LoadedPlugin, Manifest } from './manifest.ts';
import type { Stackable } from './resolve.ts';
import type { Shortcuts } from './shortcuts.ts';
import { printName } from './variant.ts';

/** One entry of `minosmith list --json` and of `GET /api/plugins`. */
export interface Listing extends Omit<Manifest, 'hooks' | keyof Shortcuts> {
  hash: string;
  hooks: string[];
}

export function listingOf({ manifest, hash }: Pick<LoadedPlugin, 'manifest' | 'hash'>): Listing {
  // Only a running game needs these, and it reads them from the plugin itself.
  const { when, kicks, dropPoints, ...listed } = manifest;
  const hooks = new Set([
    ...Object.keys(manifest.hooks),
    ...(kicks ? ['rotate'] : []),
    ...(dropPoints ? ['score'] : []),
  ]);
  return { ...listed, hooks: [...hooks], hash };
}

/** What `resolveVariant` needs, from a list alone. */
export function catalogueOfListings(listings: readonly Listing[]): Map<string, Stackable & { manifest: Listing }> {
  return new Map(listings.map((listing) => [listing.id, { hash: listing.hash, manifest: listing }]));
}

/** Far more than a stack holds, as a plugin that loses its role is needed to find that out. */
const MOST_NEEDED = 16 * LIMITS.pluginsInStack;

export function needsOf({ use, base }: Pick<Manifest, 'use' | 'base'>): string[] {
  return [...use.map(([id]) => id), ...(base === null ? [] : [base])];
}

/** As `id@HASH`, the versions that it names or is pinned to. */
export function versionsOf({ versions, pins }: Pick<Stackable['manifest'], 'versions' | 'pins'>): string[] {
  return Object.entries({ ...versions, ...pins }).map(([name, version]) => printName({ name, version }));
}

/** `ids` and every id or `id@HASH` that stacking them may look up, whether or not it exists. */
export function withNeeds(
  ids: Iterable<string>,
  manifestOf: (id: string) => Pick<Stackable['manifest'], 'use' | 'base' | 'versions' | 'pins'> | undefined,
): string[] {
  const all = new Set(ids);
  // The loop also reaches the ids that it adds.
  for (const id of all) {
    if (all.size >= MOST_NEEDED) break;
    const manifest = manifestOf(id);
    for (const need of manifest ? [...needsOf(manifest), ...versionsOf(manifest)] : []) all.add(need);
    all.add(id.split('@')[0]);
  }
  return [...all];
}

/** Its `base` as a variant must name it, which is `id@HASH` if it is pinned to another version than that on offer. */
export function pinnedBase(
  { base, pins }: Pick<Stackable['manifest'], 'base' | 'pins'>,
  offered: { hash: string; origin: string } | undefined,
): string | null {
  if (!base || !pins || !Object.hasOwn(pins, base)) return base;
  const isOffered = offered?.hash === pins[base] || offered?.origin === 'host';
  return isOffered ? base : printName({ name: base, version: pins[base].slice(0, 12) });
}
