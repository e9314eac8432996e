// Whether a variant can be played is found by opening it.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { isExpected, messageOf } from '../../../core/errors.ts';
import type { Listings } from '../../game/listings.ts';
import { loadStack } from '../../game/server.ts';
import type { Outline } from '../../game/worker/outline.ts';
import type { WorkerClient } from '../../game/worker-client.ts';

export type Fit = { outline: Outline; problem?: undefined } | { problem: string; outline?: undefined };

const AT_ONCE = 4;
const RETRY_MS = 3000;

/** Tries `variants` in order, and fills the map as the answers come. */
export function useFits(
  worker: WorkerClient | undefined,
  listings: Listings,
  variants: readonly string[],
): ReadonlyMap<string, Fit> {
  const fits = useMemo(() => new Map<string, Fit>(), [listings]);
  /** Those that failed for a reason that may pass, such as a lost connection. */
  const unsure = useMemo(() => new Set<string>(), [listings]);
  const [, redraw] = useState(0);
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const waiting = [...new Set(variants)].filter((variant) => !fits.has(variant) || unsure.has(variant));
    let wanted = true;
    let retry: ReturnType<typeof setTimeout> | undefined;
    const work = async (): Promise<void> => {
      for (let variant = waiting.shift(); worker && wanted && variant !== undefined; variant = waiting.shift()) {
        try {
          const stack = await loadStack(variant, listings);
          if (!wanted) return;
          unsure.delete(variant);
          fits.set(variant, { outline: await worker.call('outline', stack) });
        } catch (error) {
          fits.set(variant, { problem: messageOf(error) });
          if (!isExpected(error)) unsure.add(variant);
        }
        requestAnimationFrame(redraw);
      }
    };
    void Promise.all(Array.from({ length: AT_ONCE }, work)).then(() => {
      if (wanted && variants.some((variant) => unsure.has(variant)))
        retry = setTimeout(() => setAttempt(attempt + 1), RETRY_MS);
    });
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [worker, fits, attempt, variants.join('\n')]);
  return fits;
}
