// A kept game opens before the server is asked. An author who has just changed a mod must not be given the old one.
import { get, newestCopy } from '../../game/api.ts';
import { hasServiceWorker } from '../../game/quiet.ts';

const LONGEST_WAIT_MS = 5000;

/** The service worker keeps the listings that pass through it. If this fails, the game looks for news once it shows. */
export async function renewKeptMod(id: string): Promise<void> {
  if (!hasServiceWorker()) return;
  await get(`api/listings?ids=${id}`, { ...newestCopy(), signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(
    () => {},
  );
}
