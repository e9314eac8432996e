// Which skin a game is shown and heard in.
import { useEffect, useMemo } from 'preact/hooks';
import type { ListingsReply } from '../../core/api/catalogue.ts';
import type { Skin } from '../../core/plugin-api.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { getJson } from '../game/api.ts';
import { isQuiet, quietEnded } from '../game/quiet.ts';
import { getSettings, useSettings } from '../settings/store.ts';
import { Observable, useObservable } from './hooks.ts';

/** The last answer about a player's pick. `skin` is missing if the server offers none with that id. */
const picked = new Observable<{ id?: string; hash?: string; skin?: Skin }>({});
const drafts = new WeakSet<Skin>();
let asking: string | undefined;

/** Puts the skin of a stack that is being written before the player's pick. */
export function markAsDraft({ skin }: Stack): void {
  if (skin) drafts.add(skin);
}

async function fetchPicked(id: string): Promise<void> {
  if (asking === id) return;
  asking = id;
  const reply = await getJson<ListingsReply>(`api/listings?ids=${id}`).catch(() => undefined);
  if (asking !== id) return;
  asking = undefined;
  const { hash, skin } = reply?.listings.find((listing) => listing.id === id) ?? {};
  // A server that is out of reach takes no skin away.
  if (id !== picked.value.id || (reply && hash !== picked.value.hash)) picked.change({ id, hash, skin });
}

/**
 * The player's pick, or else the stack's own skin less what the player has turned off for mods. It stays the same
 * object until it changes. The pick is looked up again for each stack, and whenever the window gets the focus back.
 */
export function useSkin(stack?: Stack): Skin | undefined {
  const { skin: id, modPictures, modSounds } = useSettings();
  const answer = useObservable(picked);
  useEffect(() => {
    if (id === null) return;
    const look = (): void => void fetchPicked(id);
    // What comes while the page is quiet is the service worker's copy.
    const again = isQuiet() && quietEnded;
    void Promise.all([again, fetchPicked(id)]).then(() => again && id === getSettings().skin && look());
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, [id, stack]);
  const own = stack?.skin;
  const allowed = useMemo(() => {
    const { sounds, music, ...pictures } = own ?? {};
    return own && { ...(modPictures && pictures), ...(modSounds && { sounds, music }) };
  }, [own, modPictures, modSounds]);
  if (id === null || (own && drafts.has(own))) return allowed;
  return answer.id === id ? (answer.skin ?? allowed) : undefined;
}
