// What plugins keep for a player from one game to the next.
import * as check from '../check.ts';
import type { Saved } from '../engine/state.ts';
import { checkJson } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Stack, Stackable } from '../stack/resolve.ts';

/** A plugin that has saved null has saved nothing, so it is left out. */
export function checkSaved(value: unknown): Saved {
  const entries = Object.entries(check.record(value, 'saved')).filter(
    ([, data]) => data !== null && data !== undefined,
  );
  return Object.fromEntries(
    entries.map(([id, data]) => [id, checkJson(data, `saved.${id}`, 'saved-bytes', LIMITS.savedBytes)]),
  );
}

/** The part of `saved` that belongs to the plugins of `stack`. */
export function savedFor({ entries }: Stack<Stackable>, saved: Saved): Saved {
  return Object.fromEntries(
    Object.entries(saved).filter(([id]) => entries.some(({ plugin }) => plugin.manifest.id === id)),
  );
}
