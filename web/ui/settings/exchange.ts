// The exchange of settings with the server.
import type { StoredSettings } from '../../../core/api/profiles.ts';
import { ask, PATIENCE, statusOf } from '../../game/api.ts';
import { type Choice, type Clash, hasChanges, isSame, mergeSettings } from '../../settings/merge.ts';
import { changeSettings, getSettings, lastSync } from '../../settings/store.ts';
import { takingTurns } from '../turns.ts';

const PATH = 'api/me/settings';
const MOST_TRIES = 4;

/** Not the cookie's lock, as a slow exchange would then hold up a game's ticket. */
const inTurn = takingTurns('minosmith.settings');

/** Undefined if another tab or device got in between. */
async function trySync(choice?: Choice): Promise<Clash[] | undefined> {
  const before = lastSync();
  const { player, revision, settings } = await ask<StoredSettings>('GET', PATH);
  if (!isSame(before, lastSync())) return undefined;
  // A revision that has gone back is a restored backup's, and says nothing of what the player wants.
  const last = before?.player === player && before.revision <= revision ? before.meeting : {};
  const { here, meeting, send, clashes } = mergeSettings(getSettings(), settings, last, choice);
  const synced = { player, revision, meeting };
  if (!isSame(synced, before)) changeSettings(here, synced);
  if (!send) return clashes;
  try {
    const stored = await ask<StoredSettings>('PUT', PATH, { player, revision, settings: send.there }, PATIENCE);
    changeSettings({}, { player, revision: stored.revision, meeting: { ...meeting, ...send.meeting } });
    return clashes;
  } catch (error) {
    if (statusOf(error) === 409) return undefined;
    throw error;
  }
}

/** Gives what the player must decide. Until they do, each side keeps its own. */
export function syncSettings(choice?: Choice): Promise<Clash[]> {
  return inTurn(async () => {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const clashes = await trySync(choice);
      if (clashes) return clashes;
    }
    throw new Error('Your settings keep changing on another device. Try again in a moment.');
  });
}

export function hasUnsent(): boolean {
  return hasChanges(getSettings(), lastSync()?.meeting ?? {});
}
