// Keeping listings of several versions of a plugin side by side.
import type { SiteListing } from './mods.ts';

/** What finds a listing among others that may have its id. */
export function keyOf({ id, hash, superseded }: SiteListing): string {
  return superseded ? `${id}@${hash}` : id;
}

/** An id or `id@HASH`, among things that are kept by `keyOf`. */
export function findIn<T extends { hash: string }>(kept: ReadonlyMap<string, T>, name: string): T | undefined {
  const [id, version] = name.split('@');
  const offered = kept.get(id);
  if (!version || offered?.hash.startsWith(version)) return offered;
  return [...kept].find(([key]) => key.startsWith(name))?.[1];
}
